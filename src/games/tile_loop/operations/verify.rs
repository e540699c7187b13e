//! `verify`: replaying moves, and grading a program's output.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::rules::{Board, Grid, Move, Puzzle, Setup};
use super::super::solver::{self, Choice, Method};
use super::super::text::{Claim, read_move, read_output};
use crate::input::text::quoted;
use crate::input::{Fault, Invalid, Size};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::Budget;

/// Twice what the construction can need on the largest board.
const MOST_MOVES: usize = 500_000;
const MOST_TRACED_TILES: usize = 2_000_000;

pub(crate) struct Verify;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    puzzle: Setup,
    /// The moves to replay, such as `0d`; Codewars' `D0` and loopover.xyz's `1C0` are read too.
    #[schema(max_items = 500_000)]
    moves: Option<Vec<String>>,
    /// Instead of `moves`, a program's output: `sat` and the moves, or `unsat`.
    output: Option<String>,
    /// Also give the grid after each move.
    trace: Option<bool>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    claim: Claim,
    /// The field that holds the answer.
    pointer: &'static str,
    /// The moves up to any that cannot be made.
    moves: Vec<Move>,
    unreadable: Option<Fault>,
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
    grids: Option<Vec<Grid>>,
}

impl Input {
    /// Takes in moves until one cannot be made; `fault` says where the word with a number stands.
    fn read<'a>(
        &mut self,
        words: impl Iterator<Item = (usize, &'a str)>,
        fault: impl Fn(usize, String) -> Fault,
    ) -> Result<(), Invalid> {
        for (number, word) in words {
            let read = match self.claim {
                Claim::Sat => read_move(word, self.puzzle.shape()),
                _ => Err(format!("{} follows an answer that has no moves", quoted(word))),
            };
            match read {
                Ok((step, times)) => self.moves.extend(std::iter::repeat_n(step, times)),
                Err(detail) => {
                    self.unreadable = Some(fault(number, detail));
                    break;
                }
            }
            if self.moves.len() > MOST_MOVES {
                let detail = format!("up to {MOST_MOVES} moves can be checked");
                return Err(Invalid::new("too-large", detail).at(self.pointer));
            }
        }
        Ok(())
    }

    fn problems(&self, reached: &Board) -> Vec<Fault> {
        let fault = |code, detail: String| Fault::new(code, detail, self.pointer);
        if let Some(unreadable) = &self.unreadable {
            return vec![unreadable.clone()];
        }
        match self.claim {
            Claim::Sat => {}
            Claim::Unsat => return Vec::new(),
            Claim::Unknown => return vec![fault("no-answer", "the output gives no answer".into())],
        }
        let (mut problems, made) = (Vec::new(), self.moves.len());
        let astray = reached.tiles().zip(self.puzzle.goal.tiles()).filter(|(a, b)| a != b).count();
        if astray > 0 {
            problems
                .push(fault("not-solved", format!("the moves leave {astray} tiles out of place")));
        }
        if let Some(limit) = self.puzzle.max_moves.filter(|&limit| made > limit) {
            problems.push(fault(
                "too-many-moves",
                format!("the limit is {limit}, but the moves number {made}"),
            ));
        }
        problems
    }

    /// Whether the puzzle really is unsolvable, and the fault if it is not.
    fn settle_unsat(&self, budget: &Budget) -> (Option<bool>, Option<Fault>) {
        let limit = self.puzzle.max_moves.unwrap_or(usize::MAX);
        let found =
            solver::solve(&self.puzzle.board(), Some(limit), Choice::Auto, budget, &|_, _| ());
        match found.moves.filter(|moves| moves.len() <= limit) {
            Some(moves) => {
                let detail =
                    format!("the output says unsat, but a solution has length {}", moves.len());
                (Some(false), Some(Fault::new("solvable", detail, self.pointer)))
            }
            None => (
                (found.method == Method::Parity || found.lower_bound > limit).then_some(true),
                None,
            ),
        }
    }
}

pub(super) fn problems(puzzle: Setup, moves: Vec<String>) -> Result<Vec<Fault>, Invalid> {
    let input =
        Verify::validate(Request { puzzle, moves: Some(moves), output: None, trace: None })?;
    Ok(input.problems(&input.puzzle.start.after(&input.moves)))
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Replay moves, or grade a program's output";
    const EXAMPLE: &'static str =
        r#"{"puzzle": {"grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]]}, "moves": ["0d", "2l"]}"#;
    const ANSWER_FIELD: Option<&'static str> = Some("output");
    const TEXT_READER: Option<TextReader> = Some(super::puzzle_field);

    type Request = Request;
    type Input = Input;
    type Output = Verdict;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let mut input = Input {
            puzzle: Puzzle::new(&request.puzzle)?,
            claim: Claim::Sat,
            pointer: "/moves",
            moves: Vec::new(),
            unreadable: None,
            trace: request.trace.unwrap_or(false),
        };
        match (&request.moves, &request.output) {
            (Some(moves), None) => input
                .read(moves.iter().map(String::as_str).enumerate(), |index, detail| {
                    Fault::new("illegal-move", detail, format!("/moves/{index}"))
                })?,
            (None, Some(output)) => {
                let (claim, words) = read_output(output);
                (input.claim, input.pointer) = (claim, "/output");
                input.read(words, |line, detail| {
                    Fault::new("illegal-move", format!("line {line}: {detail}"), "/output")
                })?;
            }
            (None, None) => {
                return Err(Invalid::new("missing-field", "give moves or output").at("/moves"));
            }
            (Some(_), Some(_)) => {
                return Err(
                    Invalid::new("invalid-value", "give moves or output, not both").at("/output")
                );
            }
        }
        let traceable = MOST_TRACED_TILES / input.puzzle.shape().cells();
        if input.trace && input.moves.len() > traceable {
            let detail = format!("on a board of this size, up to {traceable} moves can be traced");
            return Err(Invalid::new("too-large", detail).at("/trace"));
        }
        Ok(input)
    }

    fn size(input: &Input) -> Size {
        input.puzzle.shape().size()
    }

    fn run(input: &Input, _: &Budget) -> Report<Verdict> {
        let (mut board, mut grids) = (input.puzzle.start.clone(), input.trace.then(Vec::new));
        for &step in &input.moves {
            board.play(step);
            if let Some(grids) = &mut grids {
                grids.push(board.grid());
            }
        }
        let problems = input.problems(&board);
        let faulty = !problems.is_empty();
        let valid = (faulty || input.claim == Claim::Sat).then_some(!faulty);
        Report::answered(Verdict { valid, problems, grid: board.grid(), grids }).faulty_if(faulty)
    }

    fn run_offline(input: &Input, budget: &Budget) -> Report<Verdict> {
        let report = Self::run(input, budget);
        if report.output.valid.is_some() {
            return report;
        }
        let (valid, fault) = input.settle_unsat(budget);
        let verdict = Verdict { valid, problems: fault.into_iter().collect(), ..report.output };
        Report::new(verdict, (!(valid.is_some())).then_some(crate::search::Stopped::Time))
            .faulty_if(valid == Some(false))
    }

    fn write_text(_: &Input, verdict: &Verdict) -> String {
        verdict.valid.map_or_else(|| "unknown\n".to_owned(), |_| Fault::list(&verdict.problems))
    }
}
