//! `check`: prove or refute a claim, with a game where one game can.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::certificate::Certificate;
use super::record::{self, Record};
use super::setup::{self, Setup};
use crate::games::penguins::rules::{Claim, Mode, Property, Rules};
use crate::games::penguins::search::{Effort, Finding, Method, Question, check_reporting};
use crate::input::text::is_blank;
use crate::input::{Invalid, Size, counted};
use crate::operation::{Instance, Kind, Operation, Report};
use crate::search::Budget;

pub(crate) struct Check;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Setup,
    /// A built-in claim. Give this, `always` or `reachable`.
    property: Option<Property>,
    /// A claim that should be true at the end of every turn, such as `all(p: p.health <= 4)`.
    #[schema(max_length = 2000)]
    always: Option<String>,
    /// A claim that should be true at the end of some game's turn, such as `status == tied`.
    #[schema(max_length = 2000)]
    reachable: Option<String>,
    /// With a proof by induction, also give the closed set of single penguins' states.
    #[serde(default)]
    certificate: bool,
}

pub(crate) struct Input {
    question: Question,
    /// The claim as the text form names it.
    title: String,
    certificate: bool,
}

/// `holds` and `violated` are proofs; `unknown` means that a limit came first.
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
    /// A game that breaks a `property` or an `always`. Except for `game_ends`, a shortest one.
    counterexample: Option<Counterexample>,
    /// A shortest game that bears out a `reachable`.
    #[serde(default)]
    witness: Option<Counterexample>,
    /// The states that the method met: single penguins' for `induction`, otherwise the game's.
    states_examined: u64,
    /// No counterexample or witness has this many turns or fewer. Null if none has any number.
    safe_turns: Option<usize>,
    /// Null unless it was asked for and the proof is by induction.
    #[serde(default)]
    certificate: Option<Certificate>,
    /// With the defaults filled in.
    rules: Setup,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCounterexample)]
struct Counterexample {
    #[serde(flatten)]
    game: Record,
    /// For a claim that says one thing of every penguin, one that breaks it in the last state.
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
            witness: None,
            certificate: None,
            states_examined: effort.states,
            safe_turns: Some(effort.safe_turns),
            rules: Setup::of(rules),
        }
    }

    fn of(input: &Input, finding: &Finding) -> Self {
        let verdict = match finding.stopped() {
            Some(_) => Verdict::Unknown,
            None if finding.holds() => Verdict::Holds,
            None => Verdict::Violated,
        };
        let counterexample = finding.counterexample().map(|found| Counterexample {
            game: Record::of(found.game()),
            penguin: found.penguin(),
            loop_from: found.loop_from(),
        });
        let witness = finding.witness().map(|game| Counterexample {
            game: Record::of(game),
            penguin: None,
            loop_from: None,
        });
        let certificate = match (&input.question, &finding.invariant) {
            (Question::Claim(claim), Some(invariant)) if input.certificate => {
                Some(Certificate::of(claim, invariant))
            }
            _ => None,
        };
        Self {
            verdict,
            counterexample,
            witness,
            certificate,
            safe_turns: finding.safe_turns(),
            ..Self::so_far(input.question.rules(), finding.effort)
        }
    }

    /// What the last state of its game shows.
    fn moral(&self, found: &Counterexample) -> String {
        match (found.penguin, found.loop_from) {
            (Some(seat), _) => format!("Penguin {seat} breaks the claim. No shorter game does."),
            (_, Some(0)) => "This is the start again, so play can go on for ever.".into(),
            (_, Some(turn)) => {
                format!("This is the state after turn {turn} again, so play can go on for ever.")
            }
            _ if self.witness.is_some() => {
                "The claim is true here. No shorter game gets there.".into()
            }
            _ => "The claim is false here. No shorter game breaks it.".into(),
        }
    }

    /// How it is known that no game settles the claim.
    fn proof(&self) -> String {
        let states = counted(self.states_examined as usize, "state");
        match self.method {
            Method::Induction => format!("by induction over {states} of single penguins"),
            Method::Search | Method::CycleSearch => format!("by a search of all {states}"),
            Method::BackwardSearch if self.states_examined == 0 => {
                "by a search of every combination of single penguins' states and points".into()
            }
            Method::BackwardSearch => {
                format!("by a backward search: {states} could lead there, and no game reaches any")
            }
        }
    }
}

impl Request {
    /// The question, and its title.
    fn question(self) -> Result<(Question, String), Invalid> {
        let rules = self.rules.validate()?;
        let (mode, text) = match (self.property, self.always, self.reachable) {
            (Some(property), None, None) => {
                return Ok((Question::of_property(&rules, property), property.to_string()));
            }
            (None, Some(text), None) => (Mode::Always, text),
            (None, None, Some(text)) => (Mode::Reachable, text),
            (None, None, None) => {
                let detail = "give property, always or reachable";
                return Err(Invalid::new("missing-field", detail).at("/property"));
            }
            (_, _, reachable) => {
                let detail = "give only one of property, always and reachable";
                let last = if reachable.is_some() { "/reachable" } else { "/always" };
                return Err(Invalid::new("invalid-value", detail).at(last));
            }
        };
        let claim =
            Claim::read(&rules, mode, &text).map_err(|fault| fault.at(format!("/{mode}")))?;
        let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
        Ok((Question::Claim(claim), format!("{mode} {}", words.join(" "))))
    }
}

impl Operation for Check {
    const NAME: &'static str = "check";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Prove or refute a claim about every game, built in or your own";
    const EXAMPLE: &'static str = r#"{"rules": {"board": 3}, "property": "cards_held_xor_used"}"#;

    type Request = Request;
    type Input = Input;
    type Output = Checked;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let certificate = request.certificate;
        let (question, title) = request.question()?;
        Ok(Input { question, title, certificate })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(setup::instance(input.question.rules()))
    }

    fn size(input: &Input) -> Size {
        input.question.rules().size()
    }

    fn can_use_threads(input: &Input) -> bool {
        matches!(input.question, Question::Claim(_))
    }

    fn run(input: &Input, budget: &Budget) -> Report<Checked> {
        let rules = input.question.rules();
        let report = |effort: Effort| {
            budget.report(effort.states, || Some(Checked::so_far(rules, effort)));
        };
        let finding = check_reporting(&input.question, budget, &report);
        Report::new(Checked::of(input, &finding), finding.stopped())
            .by(finding.effort.method.into())
    }

    fn write_text(input: &Input, checked: &Checked) -> String {
        let heading = format!("{}: {}", input.title, checked.verdict);
        if let Some(found) = checked.counterexample.as_ref().or(checked.witness.as_ref()) {
            let game = record::replay(*input.question.rules(), &found.game.turns);
            let game = game.expect("it was replayed");
            return format!("{heading}\n\n{game}\n{}\n", checked.moral(found));
        }
        let sought = match &input.question {
            Question::Claim(claim) if claim.mode == Mode::Reachable => "witness",
            _ => "counterexample",
        };
        match checked.safe_turns {
            Some(safe) => format!("{heading}; no {sought} within {}\n", counted(safe, "turn")),
            None if checked.certificate.is_some() => {
                format!("{heading}, {}; --json prints the certificate\n", checked.proof())
            }
            None => format!("{heading}, {}\n", checked.proof()),
        }
    }
}
