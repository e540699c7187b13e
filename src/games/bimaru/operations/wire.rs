//! The JSON shapes that several operations share.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::bimaru::rules::{
    Axis, Hint, Puzzle, Setup, Shape, Ship, Solution, standard_fleet,
};
use crate::games::bimaru::text::{Format, Formats, draw};
use crate::input::{Invalid, read_all};
use crate::operation::{Instance, Readings, fields_of};

/// What one cell shows. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruHint)]
pub(super) struct WireHint {
    #[schema(maximum = 31)]
    row: usize,
    #[schema(maximum = 31)]
    column: usize,
    cell: Shape,
}

impl WireHint {
    pub fn list(hints: &[Hint]) -> Vec<Self> {
        hints
            .iter()
            .map(|hint| Self { row: hint.row, column: hint.column, cell: hint.shape })
            .collect()
    }
}

impl From<WireHint> for Hint {
    fn from(WireHint { row, column, cell }: WireHint) -> Self {
        Self::new(row, column, cell)
    }
}

/// A Bimaru puzzle, up to 32x32.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruPuzzle)]
pub(crate) struct WirePuzzle {
    /// The ship cells in each row; `null` where the clue is not given.
    #[schema(min_items = 1, max_items = 32)]
    rows: Vec<Option<usize>>,
    /// The same for each column.
    #[schema(min_items = 1, max_items = 32)]
    columns: Vec<Option<usize>>,
    /// The ships' lengths. The default is 4, 3, 3, 2, 2, 2, 1, 1, 1, 1.
    #[serde(default = "standard_fleet")]
    fleet: Vec<usize>,
    #[serde(default)]
    hints: Vec<WireHint>,
}

impl WirePuzzle {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::from(puzzle.setup().clone())
    }

    /// Pointers in the error start at the request's `puzzle`.
    pub fn validate(self) -> Result<Puzzle, Invalid> {
        let Self { rows, columns, fleet, hints } = self;
        let hints = hints.into_iter().map(Hint::from).collect();
        Puzzle::from_setup(Setup { rows, columns, fleet, hints })
            .map_err(|fault| fault.at("/puzzle"))
    }
}

impl From<Setup> for WirePuzzle {
    fn from(Setup { rows, columns, fleet, hints }: Setup) -> Self {
        Self { rows, columns, fleet, hints: WireHint::list(&hints) }
    }
}

/// Reads any of the text formats into a request's `puzzle`.
pub(super) fn read_fields(text: &str) -> Readings<'_> {
    let as_fields = |setup| fields_of("puzzle", &WirePuzzle::from(setup));
    Box::new(read_all::<Formats>(text).map(move |reading| reading.map(as_fields)))
}

pub(super) fn instance_of(puzzle: &Puzzle) -> Instance {
    Instance::of(&WirePuzzle::of(puzzle))
}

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
}

impl Exports {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            classic: puzzle.export(Format::Classic),
            boats: puzzle.export(Format::Boats),
            puzzlink: puzzle.export(Format::Puzzlink),
            grid: puzzle.export(Format::Grid),
        }
    }

    pub fn get(&self, format: Format) -> Option<&str> {
        match format {
            Format::Classic => self.classic.as_deref(),
            Format::Boats => self.boats.as_deref(),
            Format::Puzzlink => self.puzzlink.as_deref(),
            Format::Grid => self.grid.as_deref(),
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
