//! `generate`: a random board, or one whose answer is known.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::rules::{Board, Move, Setup, Shape};
use super::super::text::write_puzzle;
use super::super::{generator, short};
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed, Stopped};

pub(crate) struct Generate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopAnswer)]
enum Answer {
    Sat,
    Unsat,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The number of rows.
    #[schema(minimum = 2, maximum = 50)]
    height: usize,
    /// The number of columns. The default is the height.
    #[schema(minimum = 2, maximum = 50)]
    width: Option<usize>,
    /// The puzzle's limit. With neither this nor `answer`, the board is uniformly random.
    max_moves: Option<u32>,
    /// Whether the puzzle can be solved. The default with `max_moves` is `sat`.
    answer: Option<Answer>,
    /// The same seed gives the same board.
    seed: Option<Seed>,
}

pub(crate) struct Input {
    shape: Shape,
    max_moves: Option<u32>,
    answer: Option<Answer>,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopGenerateOutcome)]
enum Outcome {
    Generated,
    Impossible,
    Unknown,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Generated {
    /// `impossible` is a proof that no such board exists; `unknown` means that the time ran out.
    outcome: Outcome,
    puzzle: Option<Setup>,
    /// For `sat`, a solution within the limit.
    moves: Option<Vec<String>>,
    seed: Seed,
}

/// A board, and its solution if one was asked for.
type Made = (Board, Option<Vec<Move>>);

impl Input {
    /// `None` if there is no such board.
    fn make(&self, budget: &Budget) -> Result<Option<Made>, Stopped> {
        let (shape, rng) = (self.shape, &mut self.seed.rng());
        let alone = |board| (board, None);
        Ok(match (self.answer, self.max_moves.map(|limit| limit as usize)) {
            (Some(Answer::Unsat), Some(limit)) => {
                generator::beyond(shape, limit, rng, budget)?.map(alone)
            }
            (Some(Answer::Unsat), None) => generator::unsolvable(shape, rng).map(alone),
            (_, Some(limit)) => {
                let (board, moves) = generator::within(shape, limit, rng);
                Some((board, Some(moves)))
            }
            (answer, None) => {
                let board = Board::random(shape, rng);
                let moves = answer.map(|_| short::construct(&board));
                Some((board, moves))
            }
        })
    }
}

impl Operation for Generate {
    const NAME: &'static str = "generate";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str =
        "Make a random board, or one that can or cannot be solved in max_moves";
    const EXAMPLE: &'static str =
        r#"{"height": 5, "width": 5, "max_moves": 6, "answer": "unsat", "seed": 1}"#;

    type Request = Request;
    type Input = Input;
    type Output = Generated;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let Request { height, width, max_moves, answer, seed } = request;
        let height = within(height, Shape::SIDES, "/height")?;
        let width = within(width.unwrap_or(height), Shape::SIDES, "/width")?;
        let shape = Shape::new(height, width).expect("the sides were checked");
        Ok(Input { shape, max_moves, answer, seed: seed.unwrap_or_else(Seed::random) })
    }

    fn size(input: &Input) -> Size {
        input.shape.size()
    }

    fn run(input: &Input, budget: &Budget) -> Report<Generated> {
        let (outcome, board, moves) = match input.make(budget) {
            Ok(Some((board, moves))) => (Outcome::Generated, Some(board), moves),
            Ok(None) => (Outcome::Impossible, None, None),
            Err(_) => (Outcome::Unknown, None, None),
        };
        if let (Some(board), Some(moves)) = (&board, &moves) {
            assert!(board.after(moves).is_solved(), "the generator gave wrong moves");
        }
        let puzzle =
            board.map(|board| Setup { grid: board.grid(), max_moves: input.max_moves, goal: None });
        let moves = moves.as_deref().map(super::spelled);
        Report::new(
            Generated { outcome, puzzle, moves, seed: input.seed },
            (!(outcome != Outcome::Unknown)).then_some(crate::search::Stopped::Time),
        )
    }

    fn write_text(input: &Input, generated: &Generated) -> String {
        match (&generated.puzzle, generated.outcome) {
            (Some(puzzle), _) => write_puzzle(puzzle),
            (None, Outcome::Impossible) => {
                let limit = input.max_moves.map(|limit| format!(" within {limit} moves"));
                format!(
                    "impossible: every {} board can be solved{}\n",
                    input.shape.size(),
                    limit.unwrap_or_default()
                )
            }
            (None, _) => "unknown\n".to_owned(),
        }
    }
}
