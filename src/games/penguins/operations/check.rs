//! `check`: prove a claim, or give a game that refutes it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::{self, Record};
use super::setup::{self, Setup};
use crate::games::penguins::rules::{Property, Rules};
use crate::games::penguins::search::{Effort, Finding, Method, check_reporting};
use crate::input::{Invalid, Size, counted};
use crate::operation::{Instance, Kind, Operation, Report};
use crate::search::Budget;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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

impl Checked {
    /// All that is known while the check runs.
    fn so_far(rules: &Rules, effort: Effort) -> Self {
        Self {
            verdict: Verdict::Unknown,
            method: effort.method,
            counterexample: None,
            states_examined: effort.states,
            safe_turns: Some(effort.safe_turns),
            rules: Setup::of(rules),
        }
    }

    fn of(rules: &Rules, finding: &Finding) -> Self {
        let counterexample = finding.counterexample().map(|found| Counterexample {
            game: Record::of(found.game()),
            penguin: found.penguin(),
            loop_from: found.loop_from(),
        });
        let verdict = match counterexample {
            Some(_) => Verdict::Violated,
            None if finding.holds() => Verdict::Holds,
            None => Verdict::Unknown,
        };
        let safe_turns = finding.safe_turns();
        Self { verdict, counterexample, safe_turns, ..Self::so_far(rules, finding.effort) }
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
        Some(setup::instance(&input.rules))
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn run(Input { rules, property }: &Input, budget: &Budget) -> Report<Checked> {
        let report = |effort: Effort| {
            budget.report(effort.states as u64, || Some(Checked::so_far(rules, effort)));
        };
        let finding = check_reporting(rules, *property, budget, &report);
        Report::new(Checked::of(rules, &finding), finding.stopped())
            .by(finding.effort.method.into())
    }

    fn write_text(input: &Input, checked: &Checked) -> String {
        let heading = format!("{}: {}", input.property, checked.verdict);
        let states = counted(checked.states_examined, "state");
        match (&checked.counterexample, checked.safe_turns, checked.method) {
            (Some(found), ..) => {
                let game = record::replay(input.rules, &found.game.turns).expect("it was replayed");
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
