//! `check`: prove a claim, or give a game that refutes it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::check::{Checker, Effort, Method, Property, Witness};
use super::super::record::Record;
use super::super::rules::{Rulebook, Rules, Setup};
use super::super::text::{counted, name, write_game};
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report};
use crate::search::{Budget, Stopped};

pub(crate) struct Check;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Setup,
    property: Property,
}

pub(crate) struct Input {
    rules: Rules,
    property: Property,
}

/// `holds` is a proof over every reachable state; `unknown` means that a limit came first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PenguinsVerdict)]
enum Verdict {
    Holds,
    Violated,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Checked {
    verdict: Verdict,
    method: Method,
    /// For an invariant, a shortest one.
    counterexample: Option<Counterexample>,
    /// The states that the method listed: one penguin's for `induction`, otherwise the game's.
    states_examined: usize,
    /// No counterexample has this many turns or fewer. Null when the claim holds.
    safe_turns: Option<usize>,
    /// With the defaults filled in.
    rules: Setup,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCounterexample)]
struct Counterexample {
    #[serde(flatten)]
    game: Record,
    /// For an invariant, a penguin that breaks it in the last state.
    penguin: Option<usize>,
    /// For `game_ends`: the last state equals the state after this many turns, 0 being the start.
    loop_from: Option<usize>,
}

impl Input {
    fn result(&self, effort: Effort, found: Result<Option<Witness>, Stopped>) -> Checked {
        let (verdict, counterexample) = match found {
            Ok(None) => (Verdict::Holds, None),
            Ok(Some(witness)) => (Verdict::Violated, Some(self.counterexample(&witness))),
            Err(_) => (Verdict::Unknown, None),
        };
        Checked {
            verdict,
            method: effort.method,
            counterexample,
            states_examined: effort.states,
            safe_turns: (verdict != Verdict::Holds).then_some(effort.safe_turns),
            rules: self.rules.setup(),
        }
    }

    fn counterexample(&self, Witness { turns, loop_from }: &Witness) -> Counterexample {
        let penguin = self.property.invariant().and_then(|invariant| {
            invariant.culprit(&self.rules, self.rules.replay(turns)?.last()?)
        });
        Counterexample { game: Record::of(&self.rules, turns), penguin, loop_from: *loop_from }
    }
}

impl Counterexample {
    fn moral(&self) -> String {
        match (self.penguin, self.loop_from) {
            (Some(seat), _) => format!("Penguin {seat} breaks the claim. No shorter game does."),
            (_, Some(turn @ 1..)) => {
                format!("This is the state after turn {turn} again, so play can go on for ever.")
            }
            _ => "This is the start again, so play can go on for ever.".into(),
        }
    }
}

impl Operation for Check {
    const NAME: &'static str = "check";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Prove a claim about every game, or give a game that refutes it";
    const EXAMPLE: &'static str = r#"{"rules": {"board": 3}, "property": "cards_held_xor_used"}"#;

    type Request = Request;
    type Input = Input;
    type Output = Checked;

    fn validate(Request { rules, property }: Request) -> Result<Input, Invalid> {
        Ok(Input { rules: rules.validate()?, property })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(input.rules.instance())
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn run(input: &Input, budget: &Budget) -> Report<Checked> {
        let report = |effort: Effort| {
            budget.report(effort.states as u64, || Some(input.result(effort, Err(Stopped::Time))));
        };
        let mut checker = Checker::new(&input.rules, budget, &report);
        let found = checker.refute(input.property);
        let answered = found.is_ok();
        Report::new(
            input.result(checker.effort, found),
            (!(answered)).then_some(crate::search::Stopped::Time),
        )
        .by(checker.effort.method.name())
    }

    fn write_text(input: &Input, checked: &Checked) -> String {
        let heading = format!("{}: {}", name(input.property), name(checked.verdict));
        let states = counted(checked.states_examined, "state");
        match (&checked.counterexample, checked.safe_turns, checked.method) {
            (Some(found), ..) => {
                let game = write_game(input.rules.board, &found.game);
                format!("{heading}\n\n{game}\n{}\n", found.moral())
            }
            (None, Some(safe), _) => {
                format!("{heading}; no counterexample within {}\n", counted(safe, "turn"))
            }
            (None, None, Method::Induction) => {
                format!("{heading}, by induction over {states} of single penguins\n")
            }
            (None, None, _) => format!("{heading}, by a search of all {states} in play\n"),
        }
    }
}
