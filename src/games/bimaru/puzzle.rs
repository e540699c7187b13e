//! A puzzle as it is sent, and once it is known to be well-formed.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{Axis, Grid, MAX_SIDE, Shape};
use crate::input::{Invalid, Size};

pub(super) const STANDARD_FLEET: [usize; 10] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
pub(super) const MAX_SHIPS: usize = 1024;
const MAX_HINTS: usize = 4096;
/// Far past any board, so that a slip is explained as a contradiction and sums cannot overflow.
const MAX_NUMBER: usize = 1_000_000;

/// What one cell shows. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruHint)]
pub(crate) struct Hint {
    #[schema(maximum = 31)]
    pub row: usize,
    #[schema(maximum = 31)]
    pub column: usize,
    pub cell: Shape,
}

impl Hint {
    /// What the cell shows in a solution.
    pub fn shown_by(grid: &Grid, (row, column): (usize, usize)) -> Self {
        Self { row, column, cell: grid.shape(row, column) }
    }

    pub fn is_met_by(self, grid: &Grid) -> bool {
        self.cell.admits(grid.shape(self.row, self.column))
    }

    /// Where it is, in words.
    pub fn place(self) -> String {
        format!("row {}, column {}", self.row, self.column)
    }
}

/// A Bimaru puzzle, up to 32x32.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BimaruPuzzle)]
pub(crate) struct Setup {
    /// The ship cells in each row; `null` where the clue is not given.
    #[schema(min_items = 1, max_items = 32)]
    pub rows: Vec<Option<usize>>,
    /// The same for each column.
    #[schema(min_items = 1, max_items = 32)]
    pub columns: Vec<Option<usize>>,
    /// The ships' lengths. The default is 4, 3, 3, 2, 2, 2, 1, 1, 1, 1.
    #[serde(default = "standard_fleet")]
    pub fleet: Vec<usize>,
    #[serde(default)]
    pub hints: Vec<Hint>,
}

impl Setup {
    /// A board with no clues and no hints.
    pub fn blank(size: Size, fleet: &[usize]) -> Self {
        let (rows, columns) = (vec![None; size.height], vec![None; size.width]);
        Self { rows, columns, fleet: fleet.to_vec(), hints: Vec::new() }
    }

    /// Every clue of a solution, and no hints.
    pub fn solved_by(grid: &Grid, size: Size, fleet: &[usize]) -> Self {
        let [rows, columns] = Axis::BOTH.map(|axis| {
            let lines = grid[axis][..axis.lines(size)].iter();
            lines.map(|line| Some(line.count_ones() as usize)).collect()
        });
        Self { rows, columns, ..Self::blank(size, fleet) }
    }
}

pub(super) fn standard_fleet() -> Vec<usize> {
    STANDARD_FLEET.to_vec()
}

/// A well-formed puzzle, which may still have no solution. The fleet is longest first and the
/// hints are in reading order, so that equal puzzles compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Puzzle(Setup);

impl Puzzle {
    /// Pointers in the error start at the request's `puzzle`.
    pub fn new(setup: Setup) -> Result<Self, Invalid> {
        Self::checked(setup).map_err(|fault| fault.at("/puzzle"))
    }

    fn checked(mut setup: Setup) -> Result<Self, Invalid> {
        for (name, clues) in [("rows", &setup.rows), ("columns", &setup.columns)] {
            if !(1..=MAX_SIDE).contains(&clues.len()) {
                let detail = format!("a board has 1 to {MAX_SIDE} {name}, not {}", clues.len());
                return Err(Invalid::new("out-of-range", detail).at(format!("/{name}")));
            }
            if let Some(line) = clues.iter().position(|clue| *clue > Some(MAX_NUMBER)) {
                let detail = format!("a clue may be at most {MAX_NUMBER}");
                return Err(Invalid::new("out-of-range", detail).at(format!("/{name}/{line}")));
            }
        }
        setup.fleet = check_fleet(setup.fleet)?;
        let size = Size { height: setup.rows.len(), width: setup.columns.len() };
        check_cells(&setup.hints, size).map_err(|fault| fault.at("/hints"))?;
        setup.hints.sort_unstable();
        setup.hints.dedup();
        Ok(Self(setup))
    }

    pub fn size(&self) -> Size {
        Size { height: self.0.rows.len(), width: self.0.columns.len() }
    }

    pub fn clues(&self, axis: Axis) -> &[Option<usize>] {
        if axis == Axis::Across { &self.0.rows } else { &self.0.columns }
    }

    /// The lines that have a clue, each with its axis, its number and the clue.
    pub fn given_clues(&self) -> impl Iterator<Item = (Axis, usize, usize)> {
        Axis::BOTH.into_iter().flat_map(|axis| {
            let lines = self.clues(axis).iter().enumerate();
            lines.filter_map(move |(line, clue)| Some((axis, line, (*clue)?)))
        })
    }

    pub fn fleet(&self) -> &[usize] {
        &self.0.fleet
    }

    /// Each length with its number of ships, longest first.
    pub fn classes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.fleet().chunk_by(|a, b| a == b).map(|ships| (ships[0], ships.len()))
    }

    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }

    /// The same clues and fleet with other hints, which must be on the board.
    pub fn with_hints(&self, hints: impl IntoIterator<Item = Hint>) -> Self {
        let mut hints: Vec<Hint> = hints.into_iter().collect();
        hints.sort_unstable();
        hints.dedup();
        let Setup { rows, columns, fleet, .. } = &self.0;
        Self(Setup { rows: rows.clone(), columns: columns.clone(), fleet: fleet.clone(), hints })
    }

    pub fn plus(&self, more: &[Hint]) -> Self {
        self.with_hints(self.hints().iter().chain(more).copied())
    }

    pub fn setup(&self) -> &Setup {
        &self.0
    }

    /// One string a row, with hinted cells in capitals.
    pub fn draw(&self, grid: &Grid) -> Vec<String> {
        let hinted: Grid = self.hints().iter().map(|hint| (hint.row, hint.column)).collect();
        let letter = |row, column| match (grid.shape(row, column), hinted.contains(row, column)) {
            (shape, true) => shape.letter().to_ascii_uppercase(),
            (Shape::Water, false) => '.',
            (shape, false) => shape.letter(),
        };
        let Size { height, width } = self.size();
        (0..height).map(|row| (0..width).map(|column| letter(row, column)).collect()).collect()
    }
}

/// Gives the fleet longest first.
pub(super) fn check_fleet(mut fleet: Vec<usize>) -> Result<Vec<usize>, Invalid> {
    if fleet.len() > MAX_SHIPS {
        let detail = format!("a fleet may have up to {MAX_SHIPS} ships, not {}", fleet.len());
        return Err(Invalid::new("out-of-range", detail).at("/fleet"));
    }
    if let Some(index) = fleet.iter().position(|length| !(1..=MAX_NUMBER).contains(length)) {
        let detail = format!("a ship's length is from 1 to {MAX_NUMBER}, not {}", fleet[index]);
        return Err(Invalid::new("out-of-range", detail).at(format!("/fleet/{index}")));
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

/// Checks that hints or marks are on the board.
pub(super) fn check_cells(cells: &[Hint], size: Size) -> Result<(), Invalid> {
    if cells.len() > MAX_HINTS {
        let detail = format!("this list may have up to {MAX_HINTS} cells, not {}", cells.len());
        return Err(Invalid::new("out-of-range", detail));
    }
    match cells.iter().position(|cell| cell.row >= size.height || cell.column >= size.width) {
        None => Ok(()),
        Some(index) => {
            let place = cells[index].place();
            let detail = format!("{place} is off the {size} board, which counts from 0");
            Err(Invalid::new("off-the-board", detail).at(format!("/{index}")))
        }
    }
}
