//! `solve`: solutions, and whether there is only one.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::contradiction;
use super::super::formats::{self, Exports};
use super::super::puzzle::{Puzzle, Setup};
use super::super::search::{self, Method};
use super::{Solution, example};
use crate::input::{Invalid, Size, within};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

const MOST_SOLUTIONS: usize = 10_000;
/// Bounds the result's size, and the time to write it after a stop.
const MOST_SHIPS_LISTED: usize = 100_000;

pub(crate) struct Solve;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: Setup,
    /// How many solutions to look for. The default, 2, settles whether there is only one.
    #[schema(minimum = 1, maximum = 10_000)]
    max_solutions: Option<usize>,
    method: Option<Method>,
    /// Also write the puzzle in other programs' formats.
    export: Option<bool>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    wanted: usize,
    method: Method,
    export: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruOutcome)]
enum Outcome {
    Solved,
    Unsolvable,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Solved {
    /// `unsolvable` is a proof; `unknown` means that the limit came first.
    outcome: Outcome,
    /// `null` unless there is a solution and the question is settled.
    unique: Option<bool>,
    solutions: Vec<Solution>,
    /// Why there is no solution.
    reason: Option<String>,
    method: Method,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    exports: Option<Exports>,
}

impl Operation for Solve {
    const NAME: &'static str = "solve";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Solve a puzzle, and settle whether its solution is unique";
    const EXAMPLE: &'static str = example!("");
    const TEXT_READER: Option<TextReader> = Some(formats::read_fields);

    type Request = Request;
    type Input = Input;
    type Output = Solved;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let puzzle = Puzzle::new(request.puzzle)?;
        let most = MOST_SOLUTIONS.min(MOST_SHIPS_LISTED / puzzle.fleet().len().max(1));
        Ok(Input {
            puzzle,
            wanted: within(request.max_solutions.unwrap_or(2), 1..=most, "/max_solutions")?,
            method: request.method.unwrap_or_default(),
            export: request.export.unwrap_or_default(),
        })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(Instance::of(&input.puzzle))
    }

    fn size(input: &Input) -> Size {
        input.puzzle.size()
    }

    fn run(Input { puzzle, wanted, method, export }: &Input, budget: &Budget) -> Report<Solved> {
        let found = search::solve(puzzle, *method, *wanted, budget);
        let (outcome, unique) = match (found.grids.len(), found.exhausted) {
            (0, true) => (Outcome::Unsolvable, None),
            (0, false) => (Outcome::Unknown, None),
            (1, exhausted) => (Outcome::Solved, exhausted.then_some(true)),
            _ => (Outcome::Solved, Some(false)),
        };
        let output = Solved {
            outcome,
            unique,
            solutions: found.grids.iter().map(|grid| Solution::of(puzzle, grid)).collect(),
            reason: (outcome == Outcome::Unsolvable)
                .then(|| contradiction::explain(puzzle, budget)),
            method: *method,
            nodes: found.nodes,
            exports: export.then(|| Exports::of(puzzle)),
        };
        let answered = found.exhausted || found.grids.len() == *wanted;
        Report::new(output, (!(answered)).then_some(crate::search::Stopped::Time))
            .ranked_if(answered && unique.is_some())
            .by(method.name())
    }

    fn write_text(_: &Input, output: &Solved) -> String {
        match output.solutions.first() {
            Some(solution) => solution.grid.join("\n") + "\n",
            None if output.outcome == Outcome::Unsolvable => "unsolvable\n".into(),
            None => "unknown\n".into(),
        }
    }
}
