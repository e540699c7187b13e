//! Challenges: a fresh graded puzzle, answered with a grid.

use std::ops::RangeInclusive;

use super::super::generator::{self, Failure, LAYOUTS, Order};
use super::super::grid::MAX_SIDE;
use super::super::logic::Difficulty;
use super::super::puzzle::{Puzzle, Setup, check_fleet};
use super::verify::{self, Drawing};
use crate::input::{Fault, Invalid, Size};
use crate::operation::{FreshPuzzle, NoPuzzle, Race};
use crate::search::{Budget, Seed, Stopped};

pub(crate) struct BimaruRace;

impl Race for BimaruRace {
    const SIDES: RangeInclusive<usize> = 4..=MAX_SIDE;
    const USUAL_SIDE: usize = 10;
    const DIFFICULTIES: &'static [&'static str] = &["easy", "medium", "hard"];
    const ANSWER_FIELD: &'static str = "grid";
    const ANSWER_HELP: &'static str = "one string a row, with `#` for a ship cell";

    type Puzzle = Setup;
    type Difficulty = Difficulty;
    type Answer = Drawing;

    fn set(
        size: Size,
        difficulty: Option<Difficulty>,
        budget: &Budget,
    ) -> Result<FreshPuzzle<Setup>, NoPuzzle> {
        let difficulty = difficulty.unwrap_or_default();
        let fleet = check_fleet(super::super::fleet_for(size))?;
        let order = Order { size, fleet, difficulty, hidden_clues: 0 };
        match generator::generate(&order, &mut Seed::random().rng(), budget) {
            Ok(made) => Ok(FreshPuzzle {
                puzzle: made.puzzle.setup().clone(),
                difficulty: Some(Self::DIFFICULTIES[difficulty as usize]),
            }),
            Err(Failure::Impossible(reason)) => Err(NoPuzzle::because(reason)),
            Err(Failure::GradeNotFound) => Err(NoPuzzle::because(format!(
                "none of {LAYOUTS} layouts gave a puzzle this hard; try a larger board, more ships or hidden clues"
            ))),
            Err(Failure::Stopped) => Err(Stopped::Time.into()),
        }
    }

    fn judge(puzzle: Setup, answer: Drawing) -> Result<Vec<Fault>, Invalid> {
        Ok(verify::problems(&Puzzle::new(puzzle)?, &answer.into_rows()))
    }
}
