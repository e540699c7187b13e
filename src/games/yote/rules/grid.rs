//! The shape of a board, and the shifts that move a whole bitboard across it.

use super::bits::{Bits, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Down,
    Up,
}

impl Direction {
    /// Opposites are neighbours, so they differ in the lowest bit of their index.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Down, Self::Up];

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A board's shape. Code that is generic over it is compiled once with the constants of the
/// standard board, and once for any size.
pub(crate) trait Grid: Copy + Send + Sync {
    type Set: Bits;

    fn width(self) -> u8;
    fn all(self) -> Self::Set;
    fn first_column(self) -> Self::Set;

    #[inline(always)]
    fn last_column(self) -> Self::Set {
        self.first_column() << u32::from(self.width() - 1)
    }

    /// Moves every cell one step; those that leave the board are lost.
    #[inline(always)]
    fn shift(self, set: Self::Set, direction: Direction) -> Self::Set {
        match direction {
            Direction::Left => (set & !self.first_column()) >> 1,
            Direction::Right => (set & !self.last_column()) << 1,
            Direction::Down => set >> u32::from(self.width()),
            Direction::Up => (set << u32::from(self.width())) & self.all(),
        }
    }

    /// The next cell, which the caller knows to be on the board.
    #[inline(always)]
    fn next(self, cell: Cell, direction: Direction) -> Cell {
        match direction {
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
            Direction::Down => cell - self.width(),
            Direction::Up => cell + self.width(),
        }
    }

    /// The cells next to any of `set`.
    #[inline(always)]
    fn around(self, set: Self::Set) -> Self::Set {
        self.shift(set, Direction::Left)
            | self.shift(set, Direction::Right)
            | self.shift(set, Direction::Down)
            | self.shift(set, Direction::Up)
    }

    /// The cells with one of `a` on one side and one of `b` on the other. With attackers and
    /// vacant cells, that is where a stone can be jumped.
    #[inline(always)]
    fn between(self, a: Self::Set, b: Self::Set) -> Self::Set {
        let along = |step: u32| ((a << step) & (b >> step)) | ((a >> step) & (b << step));
        (along(1) & !(self.first_column() | self.last_column())) | along(self.width().into())
    }
}

/// Five rows of six.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandardGrid;

impl StandardGrid {
    /// Two sets as they are, mirrored, upside down, and both. Each image is one word, with `first`
    /// in its upper half.
    #[inline(always)]
    pub fn images(first: u32, second: u32) -> [u64; 4] {
        const ROW: u64 = 0x3f << 32 | 0x3f;
        const COLUMN: u64 = 0x0104_1041 << 32 | 0x0104_1041;
        let swap = |both: u64, line: u64, by: u32| (both & line) << by | both >> by & line;
        let upside_down = |both| swap(both, ROW, 24) | swap(both, ROW << 6, 12) | both & ROW << 12;

        let both = u64::from(first) << 32 | u64::from(second);
        let mirrored =
            swap(both, COLUMN, 5) | swap(both, COLUMN << 1, 3) | swap(both, COLUMN << 2, 1);
        [both, mirrored, upside_down(both), upside_down(mirrored)]
    }
}

impl Grid for StandardGrid {
    type Set = u32;

    #[inline(always)]
    fn width(self) -> u8 {
        6
    }

    #[inline(always)]
    fn all(self) -> u32 {
        (1 << 30) - 1
    }

    #[inline(always)]
    fn first_column(self) -> u32 {
        0b000001_000001_000001_000001_000001
    }
}

/// Any board of up to 128 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AnyGrid {
    width: u8,
    all: u128,
    first_column: u128,
}

impl AnyGrid {
    pub fn new(height: u8, width: u8) -> Self {
        let first_column = (0..height).map(|row| u128::of(row * width)).sum();
        Self { width, all: u128::MAX >> (128 - height * width), first_column }
    }

    /// The faster grid, if it is this board.
    pub fn standard(self) -> Option<StandardGrid> {
        (self.width == StandardGrid.width() && self.all == StandardGrid.all().into())
            .then_some(StandardGrid)
    }
}

impl Grid for AnyGrid {
    type Set = u128;

    #[inline(always)]
    fn width(self) -> u8 {
        self.width
    }

    #[inline(always)]
    fn all(self) -> u128 {
        self.all
    }

    #[inline(always)]
    fn first_column(self) -> u128 {
        self.first_column
    }
}
