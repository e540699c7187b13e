//! `solve`: the shortest solution, or any within a limit.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::encoding::Formula;
use super::super::rules::{Puzzle, Setup};
use super::super::solver::{self, Choice, Findings, Method};
use super::super::text::Notation;
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct Solve;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// With `max_moves`, any solution within it is an answer; without, the shortest is sought.
    puzzle: Setup,
    /// `auto`, the default, combines all that help; `search` is the exact search; `sat` is CaDiCaL.
    method: Option<Choice>,
    /// Also write the moves as Codewars does (`L0`) or as loopover.xyz does (`-1R0`).
    notation: Option<Notation>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    choice: Choice,
    notation: Option<Notation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopOutcome)]
enum Outcome {
    Solved,
    Unsolvable,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopReason)]
enum Reason {
    Parity,
    MaxMoves,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Solution {
    /// `unsolvable` is a proof; `unknown` means that the time ran out first.
    outcome: Outcome,
    /// When solved, moves such as `0d` and `2l`.
    moves: Option<Vec<String>>,
    /// It is proved that no solution is shorter.
    optimal: bool,
    /// It is proved that no solution has fewer moves than this.
    lower_bound: usize,
    /// What gave the answer.
    method: Method,
    /// Why it is unsolvable.
    reason: Option<Reason>,
    /// The moves in the `notation` that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<Vec<String>>,
}

impl Solution {
    fn new(input: &Input, findings: &Findings) -> Self {
        let limit = input.puzzle.max_moves.unwrap_or(usize::MAX);
        let moves = findings.moves.as_deref().filter(|moves| moves.len() <= limit);
        let reason = match findings.method {
            Method::Parity => Some(Reason::Parity),
            _ => (findings.lower_bound > limit).then_some(Reason::MaxMoves),
        };
        let outcome = match (moves, reason) {
            (Some(_), _) => Outcome::Solved,
            (None, Some(_)) => Outcome::Unsolvable,
            (None, None) => Outcome::Unknown,
        };
        let asked = if input.choice == Choice::Sat { Method::Sat } else { Method::Search };
        Self {
            outcome,
            moves: moves.map(super::spelled),
            optimal: moves.is_some_and(|moves| moves.len() == findings.lower_bound),
            lower_bound: findings.lower_bound,
            method: if outcome == Outcome::Unknown { asked } else { findings.method },
            reason,
            written: input.notation.zip(moves).map(|(notation, moves)| notation.write(moves)),
        }
    }
}

impl Operation for Solve {
    const NAME: &'static str = "solve";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str =
        "Find the shortest solution, or decide whether max_moves are enough";
    const EXAMPLE: &'static str = r#"{"puzzle": {"grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]]}}"#;
    const TEXT_READER: Option<TextReader> = Some(super::puzzle_field);

    type Request = Request;
    type Input = Input;
    type Output = Solution;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let (puzzle, choice) = (Puzzle::new(&request.puzzle)?, request.method.unwrap_or_default());
        if let (Choice::Sat, Some(max_moves)) = (choice, puzzle.max_moves) {
            Formula::new(&puzzle.board(), max_moves)?;
        }
        Ok(Input { puzzle, choice, notation: request.notation })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(input.puzzle.instance())
    }

    fn size(input: &Input) -> Size {
        input.puzzle.shape().size()
    }

    fn run(input: &Input, budget: &Budget) -> Report<Solution> {
        let report = |findings: &Findings, nodes| {
            budget.report(nodes, || Some(Solution::new(input, findings)));
        };
        let Input { puzzle, choice, .. } = input;
        let findings = solver::solve(&puzzle.board(), puzzle.max_moves, *choice, budget, &report);
        let solution = Solution::new(input, &findings);
        let Solution { outcome, optimal, method, .. } = solution;
        Report::new(
            solution,
            (!(outcome != Outcome::Unknown)).then_some(crate::search::Stopped::Time),
        )
        .ranked_if(outcome == Outcome::Solved && (optimal || puzzle.max_moves.is_some()))
        .by(method.name())
    }

    fn write_text(_: &Input, solution: &Solution) -> String {
        let verdict = match solution.outcome {
            Outcome::Solved => "sat\n",
            Outcome::Unsolvable => "unsat\n",
            Outcome::Unknown => "unknown\n",
        };
        let moves = solution.written.as_ref().or(solution.moves.as_ref());
        moves.into_iter().flatten().fold(verdict.to_owned(), |text, step| text + step + "\n")
    }
}
