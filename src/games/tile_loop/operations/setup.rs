//! Puzzles and moves as requests and results spell them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::tile_loop::rules::{Grid, Puzzle};
use crate::games::tile_loop::text::Boards;
use crate::input::{Invalid, StringList, read_all};
use crate::operation::{Instance, Readings, fields_of};
use crate::search::{Budget, HighWater, Stopped};

/// A board to sort.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TileLoopPuzzle)]
pub(crate) struct Setup {
    /// Rows that hold the tiles 1 to height × width, each once. Sides are 2 to 50.
    #[schema(value_type = Vec<Vec<u32>>, min_items = 2, max_items = 50)]
    grid: Grid,
    /// The most moves that a solution may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_moves: Option<u32>,
    /// The grid to reach. The default is reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<u32>>>)]
    goal: Option<Grid>,
}

impl Setup {
    /// The one spelling of a puzzle, which leaves out the usual goal.
    pub fn of(puzzle: &Puzzle) -> Self {
        let goal = (!puzzle.goal.is_solved()).then(|| puzzle.goal());
        Self { grid: puzzle.grid(), max_moves: puzzle.max_moves(), goal }
    }

    /// Faults point into `/puzzle`.
    pub fn to_puzzle(&self) -> Result<Puzzle, Invalid> {
        let mut puzzle = Puzzle::new(&self.grid).map_err(in_puzzle)?;
        if let Some(goal) = &self.goal {
            puzzle = puzzle.with_goal(goal).map_err(in_puzzle)?;
        }
        Ok(puzzle.with_max_moves(self.max_moves))
    }
}

pub(super) fn in_puzzle(fault: Invalid) -> Invalid {
    fault.at("/puzzle")
}

pub(super) fn instance(puzzle: &Puzzle) -> Instance {
    Instance::of(&Setup::of(puzzle))
}

/// The field `puzzle`, from any of the text formats.
pub(super) fn read_text(text: &str) -> Readings<'_> {
    let fields = |puzzle| fields_of("puzzle", &Setup::of(&puzzle));
    Box::new(read_all::<Boards>(text).map(move |reading| reading.map(fields)))
}

/// Claims the memory for a result that spells out so many moves.
pub(super) fn claim_for_moves(moves: usize, budget: &Budget) -> Result<HighWater, Stopped> {
    const LONGEST_MOVE: &str = "-1R49";
    let mut memory = HighWater::new(budget);
    memory.cover_unless_small(StringList::bytes_as_result(moves, moves * LONGEST_MOVE.len()))?;
    Ok(memory)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(setup: Value) -> Result<Puzzle, Invalid> {
        serde_json::from_value::<Setup>(setup).unwrap().to_puzzle()
    }

    #[test]
    fn a_bad_grid_is_named() {
        let cases = [
            (json!([[1, 2], [3, 3]]), "/1/1: tile 3 is repeated, and tile 4 is missing"),
            (json!([[0, 2], [3, 4]]), "/0/0: tile 0 is not one of 1 to 4, and tile 1 is missing"),
            (json!([[1, 2], [3]]), "/1: the grid is ragged: row 1 has length 1, row 0 has 2"),
            (json!([]), ": sides must be from 2 to 50, not 0x0"),
        ];
        for (grid, message) in cases {
            let refusal = read(json!({ "grid": grid })).unwrap_err();
            assert_eq!(refusal.to_string(), format!("/puzzle/grid{message}"));
        }
        let wide_goal = json!({ "grid": [[1, 2], [3, 4]], "goal": [[1, 2, 3], [4, 5, 6]] });
        assert_eq!(read(wide_goal).unwrap_err().code, "wrong-size");
    }

    #[test]
    fn spelling_out_the_usual_goal_gives_the_same_instance() {
        let instance =
            |goal| instance(&read(json!({ "grid": [[2, 1], [3, 4]], "goal": goal })).unwrap());
        assert_eq!(instance(Value::Null).0, r#"{"grid":[[2,1],[3,4]]}"#);
        assert_eq!(instance(json!([[1, 2], [3, 4]])), instance(Value::Null));
        assert_ne!(instance(json!([[4, 2], [3, 1]])), instance(Value::Null));
    }
}
