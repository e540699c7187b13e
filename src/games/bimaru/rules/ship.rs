//! A ship on the board.

use super::axis::Axis;
use super::lines::{Lines, beside, flanks};

/// A ship, by its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ship {
    /// The row of its first cell, from 0 at the top.
    pub row: usize,
    /// The column of its first cell, from 0 at the left.
    pub column: usize,
    /// How many cells it covers.
    pub length: usize,
    /// The way it runs from its first cell. A ship of length 1 counts as lying across.
    pub direction: Axis,
}

impl Ship {
    pub(crate) fn along(direction: Axis, line: usize, start: usize, length: usize) -> Self {
        let (row, column) = direction.orient(line, start);
        Self { row, column, length, direction }
    }

    /// Its line, and its first place in that line.
    pub(crate) fn position(self) -> (usize, usize) {
        self.direction.orient(self.row, self.column)
    }

    /// Rows and columns.
    pub(crate) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        let (line, start) = self.position();
        (start..start + self.length).map(move |place| self.direction.orient(line, place))
    }

    /// Its cells, by rows.
    pub(crate) fn body(self) -> Lines {
        let mut rows = Lines::default();
        self.cells().for_each(|(row, column)| rows[row] |= 1 << column);
        rows
    }

    /// Its cells and all that touch them, by rows. Some may be off the board.
    pub(crate) fn berth(self) -> Lines {
        let body = self.body();
        std::array::from_fn(|row| {
            let near = body[row] | flanks(&body, row);
            near | beside(near)
        })
    }
}
