//! `verify`: replaying moves, and grading a program's output.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::attempt::Attempt;
use super::grids::Grids;
use super::setup::{self, Setup};
use crate::games::tile_loop::rules::Grid;
use crate::games::tile_loop::search::{Outcome, find_any};
use crate::games::tile_loop::text::{Claim, Notation};
use crate::input::{Fault, Invalid, Notes, Size, StringList};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::Budget;

const MOST_TRACED_TILES: usize = 2_000_000;

pub(crate) struct Verify;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: Setup,
    /// The moves to replay, such as `0d`; Codewars' `D0` and loopover.xyz's `1C0` are read too.
    #[schema(max_items = 500_000, value_type = Option<Vec<String>>)]
    moves: Option<StringList>,
    /// Instead of `moves`, a program's output: `sat` and the moves, or `unsat`.
    output: Option<String>,
    /// Needed only where a notation clashes with ours: `sign` (`3L2'`), or `xyz` with no line (`2R`).
    notation: Option<Notation>,
    /// Also give the grid after each move.
    trace: Option<bool>,
}

pub(crate) struct Input {
    attempt: Attempt,
    trace: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Verdict {
    /// `null` for an output of `unsat`, which cannot be replayed.
    valid: Option<bool>,
    problems: Vec<Fault>,
    /// The grid reached.
    #[schema(value_type = Vec<Vec<u32>>)]
    grid: Grid,
    /// With `trace`, the grid after each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Vec<u32>>>>)]
    grids: Option<Grids>,
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Replay moves, or grade a program's output";
    const EXAMPLE: &'static str =
        r#"{"puzzle": {"grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]]}, "moves": ["0d", "2l"]}"#;
    const ANSWER_FIELD: Option<&'static str> = Some("output");
    const TEXT_READER: Option<TextReader> = Some(setup::read_text);

    type Request = Request;
    type Input = Input;
    type Output = Verdict;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let puzzle = request.puzzle.to_puzzle()?;
        let traceable = MOST_TRACED_TILES / puzzle.shape().cells();
        let attempt = match (&request.moves, &request.output) {
            (Some(moves), None) => Attempt::of_list(puzzle, moves, request.notation)?,
            (None, Some(output)) => Attempt::of_output(puzzle, output, request.notation)?,
            (None, None) => {
                return Err(Invalid::new("missing-field", "give moves or output").at("/moves"));
            }
            (Some(_), Some(_)) => {
                let detail = "give moves or output, not both";
                return Err(Invalid::new("invalid-value", detail).at("/output"));
            }
        };
        let trace = request.trace.unwrap_or(false);
        if trace && attempt.submission.moves.len() > traceable {
            let detail = format!("on a board of this size, up to {traceable} moves can be traced");
            return Err(Invalid::new("too-large", detail).at("/trace"));
        }
        Ok(Input { attempt, trace })
    }

    fn notes(input: &Input) -> Notes {
        input.attempt.submission.notes.clone()
    }

    fn size(input: &Input) -> Size {
        input.attempt.puzzle.shape().size()
    }

    fn reply_bytes(Input { attempt, trace }: &Input) -> usize {
        /// The verdict, and its one or two faults.
        const FRAME_BYTES: usize = 1024;
        let traced = if *trace { attempt.submission.moves.len() } else { 0 };
        FRAME_BYTES + (1 + traced) * Grids::json_bytes_each(attempt.puzzle.shape())
    }

    fn run(Input { attempt, trace }: &Input, _: &Budget) -> Report<Verdict> {
        let grids = trace.then(|| Grids::along(&attempt.puzzle.start, &attempt.submission.moves));
        let reached = attempt.replay();
        let problems = attempt.faults(&reached);
        let faulty = !problems.is_empty();
        let is_settled = faulty || attempt.submission.claim == Claim::Sat;
        let valid = is_settled.then_some(!faulty);
        Report::answered(Verdict { valid, problems, grid: reached.grid(), grids })
    }

    /// Settles a claim of `unsat`, by looking for a solution.
    fn settle(input: &Input, mut verdict: Verdict, budget: &Budget) -> Report<Verdict> {
        if verdict.valid.is_some() {
            return Report::answered(verdict);
        }
        let answer = find_any(&input.attempt.puzzle, budget);
        if let Some(moves) = answer.moves() {
            let detail =
                format!("the output says unsat, but a solution has length {}", moves.len());
            verdict.problems.push(input.attempt.fault("solvable", detail));
        }
        verdict.valid =
            (answer.outcome() != Outcome::Unknown).then_some(verdict.problems.is_empty());
        Report::new(verdict, answer.stopped())
    }

    fn is_faulty(verdict: &Verdict) -> bool {
        !verdict.problems.is_empty()
    }

    fn write_text(_: &Input, verdict: &Verdict) -> String {
        verdict.valid.map_or_else(|| "unknown\n".to_owned(), |_| Fault::list(&verdict.problems))
    }
}
