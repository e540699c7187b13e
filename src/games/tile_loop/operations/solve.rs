//! `solve`: the shortest solution, or any within a limit.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{self, Setup};
use crate::games::tile_loop::rules::Puzzle;
use crate::games::tile_loop::search::{
    Answer, Method, Outcome, Strategy, check_strategy, solve_watched,
};
use crate::games::tile_loop::text::Notation;
use crate::input::{Invalid, Size, StringList};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, HighWater, Stopped};

pub(crate) struct Solve;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// With `max_moves`, any solution within it is an answer; without, the shortest is sought.
    puzzle: Setup,
    /// `auto`, the default, combines all that help; `search` is the exact search; `sat` is CaDiCaL.
    method: Option<Strategy>,
    /// Also write the moves as Codewars does (`L0`), as loopover.xyz does (`-1R0`) or in SiGN (`U'`).
    notation: Option<Notation>,
}

pub(crate) struct Input {
    puzzle: Puzzle,
    strategy: Strategy,
    notation: Option<Notation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopOutcome)]
enum WireOutcome {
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
    outcome: WireOutcome,
    /// When solved, moves such as `0d` and `2l`.
    #[schema(value_type = Option<Vec<String>>)]
    moves: Option<StringList>,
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
    #[schema(value_type = Option<Vec<String>>)]
    written: Option<StringList>,
    /// The moves' claim, which lasts until they have been written.
    #[serde(skip)]
    _memory: Option<HighWater>,
}

impl Solution {
    /// What is known, without any moves.
    fn unknown(answer: &Answer) -> Self {
        Self {
            outcome: WireOutcome::Unknown,
            moves: None,
            optimal: false,
            lower_bound: answer.lower_bound(),
            method: answer.method(),
            reason: None,
            written: None,
            _memory: None,
        }
    }

    /// Fails if there is no memory to spell the moves out in.
    fn new(answer: &Answer, notation: Option<Notation>, budget: &Budget) -> Result<Self, Stopped> {
        let lists = 1 + usize::from(notation.is_some());
        let memory = setup::claim_for_moves(lists * answer.moves().map_or(0, <[_]>::len), budget)?;
        let (outcome, reason) = match answer.outcome() {
            Outcome::Solved => (WireOutcome::Solved, None),
            Outcome::WrongParity => (WireOutcome::Unsolvable, Some(Reason::Parity)),
            Outcome::NeedsMoreMoves => (WireOutcome::Unsolvable, Some(Reason::MaxMoves)),
            Outcome::Unknown => (WireOutcome::Unknown, None),
        };
        Ok(Self {
            outcome,
            moves: answer.moves().map(StringList::from_iter),
            optimal: answer.is_optimal(),
            reason,
            written: notation.zip(answer.moves()).map(|(notation, moves)| notation.write(moves)),
            _memory: Some(memory),
            ..Self::unknown(answer)
        })
    }
}

impl Operation for Solve {
    const NAME: &'static str = "solve";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str =
        "Find the shortest solution, or decide whether max_moves are enough";
    const EXAMPLE: &'static str = r#"{"puzzle": {"grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]]}}"#;
    const TEXT_READER: Option<TextReader> = Some(setup::read_text);

    type Request = Request;
    type Input = Input;
    type Output = Solution;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let puzzle = request.puzzle.to_puzzle()?;
        let strategy = request.method.unwrap_or_default();
        check_strategy(&puzzle, strategy).map_err(setup::in_puzzle)?;
        Ok(Input { puzzle, strategy, notation: request.notation })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(setup::instance(&input.puzzle))
    }

    fn size(input: &Input) -> Size {
        input.puzzle.shape().size()
    }

    fn can_use_threads(input: &Input) -> bool {
        input.strategy != Strategy::Sat
    }

    fn run(Input { puzzle, strategy, notation }: &Input, budget: &Budget) -> Report<Solution> {
        let answer = solve_watched(puzzle, *strategy, budget, &|so_far, nodes| {
            budget.report(nodes, || Solution::new(so_far, *notation, budget).ok());
        });
        let report = match Solution::new(&answer, *notation, budget) {
            Ok(solution) => {
                // A solution answers the request, even if the search for a shorter one was ended.
                let stopped = answer.stopped().filter(|_| answer.outcome() == Outcome::Unknown);
                let needs_moves = answer.moves().is_some() && !puzzle.board().is_solved();
                Report::new(solution, stopped).ranked_if(needs_moves && answer.stopped().is_none())
            }
            Err(stopped) => Report::new(Solution::unknown(&answer), Some(stopped)),
        };
        report.by(answer.method().into())
    }

    fn write_text(_: &Input, solution: &Solution) -> String {
        let verdict = match solution.outcome {
            WireOutcome::Solved => "sat\n",
            WireOutcome::Unsolvable => "unsat\n",
            WireOutcome::Unknown => "unknown\n",
        };
        let moves = solution.written.as_ref().or(solution.moves.as_ref());
        moves
            .into_iter()
            .flat_map(StringList::iter)
            .fold(verdict.to_owned(), |text, step| text + step + "\n")
    }
}
