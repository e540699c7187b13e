//! Cells that are known: a puzzle's hints and a player's marks.

use super::grid::Grid;
use super::numbering::Numbering;
use super::shape::Shape;
use crate::input::{Invalid, Size};

pub(crate) const MAX_HINTS: usize = 4096;

/// What one cell shows: a puzzle's hint, or a player's mark. Hints sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Hint {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
    /// What the cell shows.
    pub shape: Shape,
}

impl Hint {
    /// Whether the cell is on the board is checked when the hint is given to a puzzle.
    pub const fn new(row: usize, column: usize, shape: Shape) -> Self {
        Self { row, column, shape }
    }

    /// What the cell shows in a solution.
    pub(crate) fn shown_by(grid: &Grid, (row, column): (usize, usize)) -> Self {
        Self::new(row, column, grid.shape(row, column))
    }

    /// Water if the cell is a ship cell of a solution, and else a ship cell.
    pub(crate) fn denying(grid: &Grid, (row, column): (usize, usize)) -> Self {
        Self::new(row, column, if grid.contains(row, column) { Shape::Water } else { Shape::Ship })
    }

    /// The cells of those that are not water.
    pub(crate) fn ship_cells(hints: &[Self]) -> Grid {
        hints.iter().filter(|hint| hint.shape != Shape::Water).map(|hint| hint.cell()).collect()
    }

    pub(crate) fn cell(self) -> (usize, usize) {
        (self.row, self.column)
    }

    pub(crate) fn is_met_by(self, grid: &Grid) -> bool {
        self.shape.admits(grid.shape(self.row, self.column))
    }

    /// Where it is, in words.
    pub(crate) fn place(self) -> String {
        Numbering::FromZero.cell(self.cell())
    }
}

/// Checks that the cells of hints, marks or numbers are on the board.
pub(super) fn check_cells(
    cells: impl ExactSizeIterator<Item = (usize, usize)>,
    size: Size,
) -> Result<(), Invalid> {
    if cells.len() > MAX_HINTS {
        let detail = format!("this list may have up to {MAX_HINTS} cells, not {}", cells.len());
        return Err(Invalid::new("out-of-range", detail));
    }
    for (index, (row, column)) in cells.enumerate() {
        if row >= size.height || column >= size.width {
            let place = Numbering::FromZero.cell((row, column));
            let detail = format!("{place} is off the {size} board, which counts from 0");
            return Err(Invalid::new("off-the-board", detail).at(format!("/{index}")));
        }
    }
    Ok(())
}
