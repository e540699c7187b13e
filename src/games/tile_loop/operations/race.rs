//! Challenges: a uniformly random board, answered with moves.

use std::ops::RangeInclusive;

use super::super::rules::{Board, Setup, Shape};
use super::verify;
use crate::input::{Fault, Invalid, Size};
use crate::operation::{FreshPuzzle, NoPuzzle, Race};
use crate::search::{Budget, Seed};

pub(crate) struct TileLoopRace;

impl Race for TileLoopRace {
    const SIDES: RangeInclusive<usize> = Shape::SIDES;
    const USUAL_SIDE: usize = 4;
    const ANSWER_FIELD: &'static str = "moves";
    const ANSWER_HELP: &'static str = "moves such as `0d`";

    type Puzzle = Setup;
    type Difficulty = ();
    type Answer = Vec<String>;

    fn set(size: Size, _: Option<()>, _: &Budget) -> Result<FreshPuzzle<Setup>, NoPuzzle> {
        let shape = Shape::new(size.height, size.width).expect("the sides were checked");
        let mut rng = Seed::random().rng();
        loop {
            // A tiny board can come out of its shuffle solved.
            let board = Board::random(shape, &mut rng);
            if !board.is_solved() {
                let puzzle = Setup { grid: board.grid(), max_moves: None, goal: None };
                return Ok(FreshPuzzle { puzzle, difficulty: None });
            }
        }
    }

    fn judge(puzzle: Setup, moves: Vec<String>) -> Result<Vec<Fault>, Invalid> {
        verify::problems(puzzle, moves)
    }
}
