//! Sets of cells as bitboards.

use std::ops::{BitAnd, BitOr, Range, Sub};

use super::cell::{Cell, MAX_SIDE};
use crate::input::Size;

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
