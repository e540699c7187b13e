//! One cell of a board.

use std::fmt::{self, Display};

use crate::input::{Invalid, Size, within};

/// The longest side of a board, and so the longest ship.
pub(crate) const MAX_SIDE: usize = 16;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A cell of the largest board, which a smaller one may lack. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("row", &self.row()).field("column", &self.column()).finish()
    }
}

impl Cell {
    /// Rows and columns count from 0 at the top left.
    ///
    /// # Errors
    ///
    /// If either is over 15.
    pub fn new(row: usize, column: usize) -> Result<Self, Invalid> {
        within(row, 0..=MAX_SIDE - 1, "/row")?;
        within(column, 0..=MAX_SIDE - 1, "/column")?;
        Ok(Self::at(row, column))
    }

    /// From 0 at the top.
    pub fn row(self) -> usize {
        self.index() / MAX_SIDE
    }

    /// From 0 at the left.
    pub fn column(self) -> usize {
        self.index() % MAX_SIDE
    }

    /// For a row and a column that are known to be in range.
    pub(crate) fn at(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIDE && column < MAX_SIDE);
        Self((row * MAX_SIDE + column) as u8)
    }

    /// `None` off the board.
    pub(crate) fn on(size: Size, row: i32, column: i32) -> Option<Self> {
        let row = usize::try_from(row).ok()?;
        let column = usize::try_from(column).ok()?;
        (row < size.height && column < size.width).then(|| Self::at(row, column))
    }

    /// Every `length`th diagonal makes a lattice that meets each placement of that length exactly
    /// once. Of the `2 * length` lattices, these two have this cell.
    pub(crate) fn lattices(self, length: usize) -> [usize; 2] {
        let rising = self.row() + self.column();
        let falling = self.row() + MAX_SIDE - self.column();
        [rising % length, length + falling % length]
    }

    /// Below [`MAX_CELLS`].
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row(), self.column())
    }
}

/// A value for each cell of a board, one list a row.
pub(crate) fn by_rows<T, Row: FromIterator<T>>(size: Size, of: impl Fn(Cell) -> T) -> Vec<Row> {
    let row = |row| (0..size.width).map(|column| of(Cell::at(row, column))).collect();
    (0..size.height).map(row).collect()
}
