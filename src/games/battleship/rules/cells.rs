//! Cells, and sets of them as bitboards.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, Range, Sub};

use crate::input::Size;

/// The longest side of a board, and so the longest ship.
pub(crate) const MAX_SIDE: usize = 16;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u8);

impl Cell {
    pub fn new(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIDE && column < MAX_SIDE);
        Self((row * MAX_SIDE + column) as u8)
    }

    /// `None` off the board.
    pub fn on(size: Size, row: i32, column: i32) -> Option<Self> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < size.height && column < size.width).then(|| Self::new(row, column))
    }

    pub fn row(self) -> usize {
        self.index() / MAX_SIDE
    }

    pub fn column(self) -> usize {
        self.index() % MAX_SIDE
    }

    /// Below [`MAX_CELLS`].
    pub fn index(self) -> usize {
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
    let row = |row| (0..size.width).map(|column| of(Cell::new(row, column))).collect();
    (0..size.height).map(row).collect()
}

/// Sixteen bits a row, whatever the board's width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells([u64; 4]);

/// The first `n` rows, for each `n`.
const TOP_ROWS: [Cells; MAX_SIDE + 1] = {
    let mut table = [Cells::NONE; MAX_SIDE + 1];
    let mut row = 0;
    while row < MAX_SIDE {
        table[row + 1] = table[row];
        table[row + 1].0[row / 4] |= 0xffff << (row % 4 * MAX_SIDE);
        row += 1;
    }
    table
};

impl Cells {
    pub const NONE: Self = Self([0; 4]);

    pub fn board(size: Size) -> Self {
        Self::rectangle(0..size.height, 0..size.width)
    }

    /// Cut off at the edge of the largest board.
    #[inline]
    pub fn rectangle(rows: Range<usize>, columns: Range<usize>) -> Self {
        let left_of = |column: usize| (1u64 << column.min(MAX_SIDE)) - 1;
        let above = |row: usize| TOP_ROWS[row.min(MAX_SIDE)];
        let in_a_row = left_of(columns.end) & !left_of(columns.start);
        Self([in_a_row * 0x0001_0001_0001_0001; 4]) & (above(rows.end) - above(rows.start))
    }

    #[inline]
    pub fn row(self, row: usize) -> u16 {
        (self.0[row / 4] >> (row % 4 * MAX_SIDE)) as u16
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn nth(self, mut n: usize) -> Option<Cell> {
        for (index, word) in self.0.into_iter().enumerate() {
            if n < word.count_ones() as usize {
                let rest = (0..n).fold(word, |word, _| word & (word - 1));
                return Some(Cell((index * 64) as u8 + rest.trailing_zeros() as u8));
            }
            n -= word.count_ones() as usize;
        }
        None
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter().enumerate().flat_map(|(index, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some(Cell((index * 64) as u8 + bit as u8))
            })
        })
    }

    #[inline]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
