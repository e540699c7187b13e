//! Moves as players know them: by the squares that they visit and clear.

use std::fmt::{self, Display};

use super::bit_move::BitMove;
use super::bits::{Bits, Cell};
use super::grid::AnyGrid;

/// A whole turn: a drop, a step, or jumps with their bonuses.
///
/// It prints in its one spelling, such as `c3`, `c3c4` or `c4a4xb2`, which
/// [`Game::read_move`](crate::yote::Game::read_move) reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) bits: BitMove<u128>,
    /// The board on which the bits are numbered.
    pub(super) height: u8,
    pub(super) width: u8,
}

impl Move {
    /// The enemy stones that the move captures, by jumps and as bonuses.
    pub fn stones_taken(&self) -> u32 {
        self.bits.stones_taken().into()
    }

    /// At least the length of its spelling.
    pub(crate) fn most_letters(&self) -> usize {
        let square = if self.height < 10 { "a1".len() } else { "a10".len() };
        let squares = 1 + usize::from(self.bits.jumps.max(1));
        squares * square + usize::from(self.bits.bonuses) * (1 + square)
    }

    /// Its squares, with the bonuses sorted by column and then row.
    pub(crate) fn parts(&self) -> MoveParts {
        let grid = AnyGrid::new(self.height, self.width);
        let square = |cell| Square::of(cell, self.width);
        let played = &self.bits;

        let start = played.from.unwrap_or(played.to);
        let mut path = vec![square(start)];
        let mut chain = BitMove::standing(start);
        for direction in played.directions() {
            chain = chain.then_jump(grid, direction);
            path.push(square(chain.to));
        }
        let is_step = played.from.is_some() && !played.is_capture();
        if is_step {
            path.push(square(played.to));
        }

        let removed = played.taken & !chain.taken;
        let mut bonuses: Vec<_> = removed.cells().map(square).collect();
        bonuses.sort_unstable();
        let reserve_bonuses = played.reserve_bonuses.into();
        MoveParts { path, bonuses, reserve_bonuses, must_jump: false }
    }
}

/// What a move claims to do, whether or not it is legal.
#[derive(Debug, Default)]
pub(crate) struct MoveParts {
    /// Where the stone starts, and each square that it lands on. A drop has one square.
    pub path: Vec<Square>,
    pub bonuses: Vec<Square>,
    pub reserve_bonuses: usize,
    /// It is written as `c3xe3`, so it cannot be a step.
    pub must_jump: bool,
}

/// A cell by its coordinates, which may be off the board. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square {
    pub column: u8,
    pub row: u8,
}

impl Square {
    pub fn of(cell: Cell, width: u8) -> Self {
        Self { column: cell % width, row: cell / width }
    }

    /// Whether the squares share a side or a corner.
    pub fn touches(self, other: Self) -> bool {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row)) == 1
    }
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}
