//! Challenges: a uniformly random board, answered with moves.

use std::ops::RangeInclusive;

use super::attempt::Attempt;
use super::setup::Setup;
use crate::games::tile_loop::rules::Shape;
use crate::games::tile_loop::search::shuffled;
use crate::input::{Fault, Invalid, Size, StringList};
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
    type Answer = StringList;

    fn set(size: Size, _: Option<()>, _: &Budget) -> Result<FreshPuzzle<Setup>, NoPuzzle> {
        let shape = Shape::new(size.height, size.width).expect("the sides were checked");
        let puzzle = shuffled(shape, Seed::random().get());
        Ok(FreshPuzzle { puzzle: Setup::of(&puzzle), difficulty: None })
    }

    fn judge(setup: Setup, moves: StringList) -> Result<Vec<Fault>, Invalid> {
        let attempt = Attempt::of_list(setup.to_puzzle()?, &moves, None)?;
        Ok(attempt.faults(&attempt.replay()))
    }
}
