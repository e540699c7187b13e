//! `grade`: how hard a puzzle is for a person.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::puzzle::{WirePuzzle, instance_of, read_fields};
use super::wire::example;
use crate::games::bimaru::rules::Puzzle;
use crate::games::bimaru::search::{Difficulty, NoGrade, Rule, grade};
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Grade;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: WirePuzzle,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BimaruGradeOutcome)]
enum Outcome {
    Graded,
    Ambiguous,
    Unsolvable,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Graded {
    /// Only a puzzle with one solution is graded. `unknown` means that the limit came first.
    outcome: Outcome,
    difficulty: Option<Difficulty>,
    /// It rises with a person's effort.
    score: Option<u32>,
    /// How often each rule was needed, simplest first.
    #[schema(value_type = Option<BTreeMap<String, usize>>)]
    steps: Option<BTreeMap<Rule, usize>>,
    /// Why there is no grade.
    reason: Option<String>,
}

impl Graded {
    fn nothing(outcome: Outcome, reason: String) -> Self {
        Self { outcome, difficulty: None, score: None, steps: None, reason: Some(reason) }
    }
}

impl Operation for Grade {
    const NAME: &'static str = "grade";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Say how hard a puzzle is for a person, and which rules it needs";
    const EXAMPLE: &'static str = example!("");
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Request;
    type Input = Puzzle;
    type Output = Graded;

    fn validate(request: Request) -> Result<Puzzle, Invalid> {
        let puzzle = request.puzzle.validate()?;
        puzzle.require_plain().map_err(|fault| fault.at("/puzzle"))?;
        Ok(puzzle)
    }

    fn instance(puzzle: &Puzzle) -> Option<Instance> {
        Some(instance_of(puzzle))
    }

    fn size(puzzle: &Puzzle) -> Size {
        puzzle.size()
    }

    fn run(puzzle: &Puzzle, budget: &Budget) -> Report<Graded> {
        match grade(puzzle, budget) {
            Ok(Ok(grade)) => Report::answered(Graded {
                outcome: Outcome::Graded,
                difficulty: Some(grade.difficulty()),
                score: Some(grade.score()),
                steps: Some(grade.steps().collect()),
                reason: None,
            }),
            Ok(Err(NoGrade::Unsolvable { reason })) => {
                Report::answered(Graded::nothing(Outcome::Unsolvable, reason))
            }
            Ok(Err(why @ NoGrade::Ambiguous)) => {
                Report::answered(Graded::nothing(Outcome::Ambiguous, why.to_string()))
            }
            Ok(Err(NoGrade::Variant(_))) => unreachable!("a variant is refused with the request"),
            Err(stopped) => {
                let reason = "the search was stopped before it had a grade".into();
                Report::new(Graded::nothing(Outcome::Unknown, reason), Some(stopped))
            }
        }
    }

    /// One line, so that many puzzles make a table.
    fn write_text(_: &Puzzle, output: &Graded) -> String {
        let Some((difficulty, score)) = output.difficulty.zip(output.score) else {
            return format!(
                "{}: {}\n",
                output.outcome,
                output.reason.as_deref().unwrap_or_default()
            );
        };
        let steps = output.steps.iter().flatten().map(|(rule, count)| format!(", {count} {rule}"));
        format!("{difficulty}, score {score}{}\n", steps.collect::<String>())
    }
}
