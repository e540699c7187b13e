//! Challenges: a fresh graded puzzle, answered with a grid.

use std::ops::RangeInclusive;

use strum::VariantNames;

use super::puzzle::WirePuzzle;
use super::verify::{Drawing, problems};
use crate::games::bimaru::rules::{MAX_SIDE, fleet_for};
use crate::games::bimaru::search::{Difficulty, Recipe, generate};
use crate::input::{Fault, Invalid, Size};
use crate::operation::{FreshPuzzle, NoPuzzle, Race};
use crate::search::{Budget, Seed};

pub(crate) struct BimaruRace;

impl Race for BimaruRace {
    const SIDES: RangeInclusive<usize> = 4..=MAX_SIDE;
    const USUAL_SIDE: usize = Recipe::USUAL_SIDE;
    const DIFFICULTIES: &'static [&'static str] = Difficulty::VARIANTS;
    const ANSWER_FIELD: &'static str = "grid";
    const ANSWER_HELP: &'static str = "one string a row, with `#` for a ship cell";

    type Puzzle = WirePuzzle;
    type Difficulty = Difficulty;
    type Answer = Drawing;

    fn set(
        size: Size,
        difficulty: Option<Difficulty>,
        budget: &Budget,
    ) -> Result<FreshPuzzle<WirePuzzle>, NoPuzzle> {
        let recipe = Recipe::new(size.height, size.width)?
            .with_fleet(&fleet_for(size))?
            .with_difficulty(difficulty.unwrap_or_default());
        let made = generate(&recipe, Seed::random().get(), budget)?.map_err(NoPuzzle::because)?;
        Ok(FreshPuzzle {
            puzzle: WirePuzzle::of(made.puzzle()),
            difficulty: Some(made.difficulty().into()),
        })
    }

    fn judge(puzzle: WirePuzzle, answer: Drawing) -> Result<Vec<Fault>, Invalid> {
        Ok(problems(&puzzle.validate()?, &answer.into_rows()))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_budget_that_ends_is_not_the_fault_of_the_request() {
        let size = Size { height: MAX_SIDE, width: MAX_SIDE };
        let budget = Budget::new(Duration::ZERO);
        let failure = BimaruRace::set(size, Some(Difficulty::Hard), &budget).err();
        assert!(matches!(failure, Some(NoPuzzle::Stopped)));
    }
}
