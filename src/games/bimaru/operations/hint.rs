//! `hint`: a player's mistakes, or the next step.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::puzzle::{WireHint, WirePuzzle, instance_of, read_fields};
use super::step::WireStep;
use super::wire::{Exports, example};
use crate::games::bimaru::rules::{Hint, Position};
use crate::games::bimaru::search::{Advice, advise};
use crate::input::{Invalid, Size, within};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct GiveHint;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
    /// The player's cells so far.
    #[serde(default)]
    marks: Vec<WireHint>,
    /// The number that sentences give the top row and the left column: 0, the default, or 1. The
    /// other fields always count from 0.
    #[schema(maximum = 1)]
    numbered_from: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruHintOutcome)]
enum Outcome {
    Step,
    Mistakes,
    Complete,
    Ambiguous,
    Unsolvable,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Advised {
    outcome: Outcome,
    /// The marks that no solution has.
    mistakes: Vec<WireHint>,
    step: Option<WireStep>,
    /// A sentence for the player, whatever the outcome.
    message: String,
    exports: Exports,
}

impl Operation for GiveHint {
    const NAME: &'static str = "hint";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Explain the simplest next step, or point out mistakes";
    const EXAMPLE: &'static str =
        example!(r#", "marks": [{"row": 1, "column": 0, "cell": "water"}]"#);
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Position;
    type Output = Advised;

    fn validate(request: Request) -> Result<Position, Invalid> {
        let marks: Vec<Hint> = request.marks.into_iter().map(Hint::from).collect();
        let position = Position::new(request.puzzle.validate()?, &marks)?;
        Ok(match within(request.numbered_from.unwrap_or(0), 0..=1, "/numbered_from")? {
            0 => position,
            _ => position.numbered_from_one(),
        })
    }

    fn instance(position: &Position) -> Option<Instance> {
        Some(instance_of(position.puzzle()))
    }

    fn size(position: &Position) -> Size {
        position.puzzle().size()
    }

    fn run(position: &Position, budget: &Budget) -> Report<Advised> {
        let advice = advise(position, budget);
        let mut output = Advised {
            outcome: Outcome::Unknown,
            mistakes: Vec::new(),
            step: None,
            message: "The search was stopped before it found a step.".into(),
            exports: Exports::of(position.puzzle()),
        };
        if let Ok(advice) = &advice {
            output.record(advice, position);
        }
        Report::new(output, advice.err())
    }

    fn write_text(position: &Position, output: &Advised) -> String {
        let cells = output.step.as_ref().map_or(&output.mistakes, |step| &step.cells);
        let mut text = format!("{}\n", output.message);
        for hint in cells.iter().copied().map(Hint::from) {
            text += &format!("{}: {}\n", position.numbering().cell(hint.cell()), hint.shape);
        }
        text
    }
}

impl Advised {
    fn record(&mut self, advice: &Advice, position: &Position) {
        self.message = advice.to_string();
        match advice {
            Advice::Step(step) => {
                self.outcome = Outcome::Step;
                self.step = Some(WireStep::of(step));
            }
            Advice::Mistakes(wrong) | Advice::Conflicts(wrong) => {
                self.outcome = Outcome::Mistakes;
                self.mistakes = WireHint::list(wrong);
            }
            Advice::Unsolvable { .. } => {
                self.outcome = Outcome::Unsolvable;
                self.mistakes = WireHint::list(position.marks());
            }
            Advice::Complete => self.outcome = Outcome::Complete,
            Advice::Ambiguous => self.outcome = Outcome::Ambiguous,
        }
    }
}
