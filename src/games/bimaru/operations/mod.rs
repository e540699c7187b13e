//! Bimaru's operations.

mod count;
mod generate;
mod hint;
mod race;
mod solve;
mod verify;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{Grid, Ship};
use super::puzzle::Puzzle;
pub(super) use {
    count::Count, generate::Generate, hint::GiveHint, race::BimaruRace, solve::Solve,
    verify::Verify,
};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruSolution)]
struct Solution {
    /// One string a row: `c t b l r m` for ship cells and `.` for water, with hinted cells in
    /// capitals and hinted water as `W`.
    grid: Vec<String>,
    ships: Vec<Ship>,
}

impl Solution {
    fn of(puzzle: &Puzzle, grid: &Grid) -> Self {
        Self { grid: puzzle.draw(grid), ships: grid.ships() }
    }
}

/// A request for the examples: a 6x6 puzzle with one solution, and any further fields.
macro_rules! example {
    ($more:literal) => {
        concat!(
            r#"{"puzzle": {"rows": [4, 0, 2, 1, 2, 1], "columns": [1, 0, 4, 0, 3, 2], "#,
            r#""fleet": [3, 2, 2, 1, 1, 1], "hints": [{"row": 2, "column": 2, "cell": "water"}]}"#,
            $more,
            "}"
        )
    };
}
use example;
