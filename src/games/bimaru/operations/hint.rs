//! `hint`: a player's mistakes, or the next step.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::advice::{Advice, advise};
use super::super::contradiction;
use super::super::formats::{self, Exports};
use super::super::logic::Rule;
use super::super::puzzle::{Hint, Puzzle, Setup, check_cells};
use super::example;
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct GiveHint;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: Setup,
    /// The player's cells so far.
    #[serde(default)]
    marks: Vec<Hint>,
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
#[schema(as = BimaruStep)]
struct Step {
    rule: Rule,
    explanation: String,
    /// Each is `ship` or `water`, and not yet marked.
    cells: Vec<Hint>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Advised {
    outcome: Outcome,
    /// The marks that no solution has.
    mistakes: Vec<Hint>,
    step: Option<Step>,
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
    const TEXT_READER: Option<TextReader> = Some(formats::read_fields);

    type Request = Request;
    type Input = (Puzzle, Vec<Hint>);
    type Output = Advised;

    fn validate(request: Request) -> Result<Self::Input, Invalid> {
        let puzzle = Puzzle::new(request.puzzle)?;
        check_cells(&request.marks, puzzle.size()).map_err(|fault| fault.at("/marks"))?;
        Ok((puzzle, request.marks))
    }

    fn instance((puzzle, _): &Self::Input) -> Option<Instance> {
        Some(Instance::of(puzzle))
    }

    fn size((puzzle, _): &Self::Input) -> Size {
        puzzle.size()
    }

    fn run((puzzle, marks): &Self::Input, budget: &Budget) -> Report<Advised> {
        let say = |outcome, mistakes, message: &str| Advised {
            outcome,
            mistakes,
            step: None,
            message: message.to_owned(),
            exports: Exports::of(puzzle),
        };
        let advised = match advise(puzzle, marks, budget) {
            Ok(Advice::Step(deduction)) => {
                let (rule, explanation) = (deduction.reason.rule(), deduction.reason.to_string());
                let said = say(Outcome::Step, Vec::new(), &explanation);
                Advised {
                    step: Some(Step { rule, explanation, cells: deduction.marks.hints() }),
                    ..said
                }
            }
            Ok(Advice::Mistakes(wrong)) => {
                say(Outcome::Mistakes, wrong, "No solution has these marks.")
            }
            Ok(Advice::Conflicts(wrong)) => say(
                Outcome::Mistakes,
                wrong,
                "No solution has these marks together with the others.",
            ),
            Ok(Advice::Complete) => say(Outcome::Complete, Vec::new(), "The puzzle is solved."),
            Ok(Advice::Ambiguous) => say(
                Outcome::Ambiguous,
                Vec::new(),
                "The puzzle has several solutions, and they differ in every cell that is left.",
            ),
            Ok(Advice::Unsolvable) => {
                let reason = contradiction::explain(puzzle, budget);
                say(
                    Outcome::Unsolvable,
                    marks.clone(),
                    &format!("The puzzle has no solution: {reason}."),
                )
            }
            Err(_) => {
                say(Outcome::Unknown, Vec::new(), "The search was stopped before it found a step.")
            }
        };
        let answered = advised.outcome != Outcome::Unknown;
        Report::new(advised, (!(answered)).then_some(crate::search::Stopped::Time))
    }

    fn write_text(_: &Self::Input, output: &Advised) -> String {
        let cells = output.step.as_ref().map_or(&output.mistakes, |step| &step.cells);
        let lines = cells.iter().map(|hint| format!("{}: {}\n", hint.place(), hint.cell.name()));
        format!("{}\n{}", output.message, lines.collect::<String>())
    }
}
