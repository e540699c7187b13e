//! The JSON shapes that several operations share, apart from the puzzle.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::bimaru::rules::{Axis, Puzzle, Ship, Solution};
use crate::games::bimaru::text::{Format, draw};

/// A ship, by its top left cell.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruShip)]
struct WireShip {
    row: usize,
    column: usize,
    length: usize,
    direction: Axis,
}

impl From<Ship> for WireShip {
    fn from(Ship { row, column, length, direction }: Ship) -> Self {
        Self { row, column, length, direction }
    }
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruSolution)]
pub(super) struct WireSolution {
    /// One string a row: `c t b l r m` for ship cells and `.` for water, with hinted cells in
    /// capitals and hinted water as `W`.
    pub grid: Vec<String>,
    ships: Vec<WireShip>,
}

impl WireSolution {
    /// The memory of one of a puzzle's solutions: as found, in this form, and twice as JSON.
    pub fn most_bytes(puzzle: &Puzzle) -> usize {
        const SHIP_IN_JSON: &str = r#"{"row":31,"column":31,"length":32,"direction":"across"},"#;
        let rows = puzzle.height();
        let ships = puzzle.fleet().len();
        let row_bytes = size_of::<String>() + puzzle.width().next_multiple_of(16);
        let own = size_of::<Self>() + rows * row_bytes + 2 * ships * size_of::<WireShip>();
        let json = rows * (puzzle.width() + 3) + (ships + 1) * SHIP_IN_JSON.len();
        size_of::<Solution>() + own + 2 * json
    }

    pub fn of(puzzle: &Puzzle, solution: &Solution) -> Self {
        let ships = solution.ships().into_iter().map(WireShip::from).collect();
        Self { grid: draw(solution, puzzle.hints()), ships }
    }
}

/// The puzzle in other programs' formats; `null` where a format cannot hold it.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruExports)]
pub(super) struct Exports {
    classic: Option<String>,
    boats: Option<String>,
    puzzlink: Option<String>,
    /// The puzzle as it is printed.
    grid: Option<String>,
    /// A picture of the puzzle and its fleet.
    svg: Option<String>,
}

impl Exports {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            classic: puzzle.export(Format::Classic),
            boats: puzzle.export(Format::Boats),
            puzzlink: puzzle.export(Format::Puzzlink),
            grid: puzzle.export(Format::Grid),
            svg: puzzle.export(Format::Svg),
        }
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
pub(super) use example;
