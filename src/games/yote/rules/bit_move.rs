//! Moves in the form that the generator and the searches use.

use super::bits::{Bits, Cell};
use super::grid::{Direction, Grid};

/// A whole turn: a drop, a step, or jumps with their bonuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitMove<S> {
    /// `None` for a drop.
    pub from: Option<Cell>,
    pub to: Cell,
    /// The stones that leave the board, jumped or as bonuses.
    pub taken: S,
    pub jumps: u8,
    /// From the board and from the reserve.
    pub bonuses: u8,
    pub reserve_bonuses: u8,
    /// Two bits for each jump's direction. They fit, since a stone can jump at most 12 times on
    /// the standard board and 64 on any other.
    turns: S,
}

impl<S: Bits> BitMove<S> {
    /// A drop or a step.
    #[inline(always)]
    pub fn plain(from: Option<Cell>, to: Cell) -> Self {
        let none = S::EMPTY;
        Self { from, to, taken: none, jumps: 0, bonuses: 0, reserve_bonuses: 0, turns: none }
    }

    /// A stone that is about to jump.
    #[inline(always)]
    pub fn standing(cell: Cell) -> Self {
        Self::plain(Some(cell), cell)
    }

    #[inline(always)]
    pub fn then_jump(self, grid: impl Grid<Set = S>, direction: Direction) -> Self {
        let over = grid.next(self.to, direction);
        Self {
            to: grid.next(over, direction),
            taken: self.taken | S::of(over),
            jumps: self.jumps + 1,
            turns: self.turns | (S::from(direction as u8) << (2 * u32::from(self.jumps))),
            ..self
        }
    }

    /// With one more bonus: the stone on `cell`.
    #[inline(always)]
    pub fn removing(self, cell: Cell) -> Self {
        Self { taken: self.taken | S::of(cell), bonuses: self.bonuses + 1, ..self }
    }

    #[inline(always)]
    pub fn removing_from_reserve(self, stones: u8) -> Self {
        let reserve_bonuses = self.reserve_bonuses + stones;
        Self { bonuses: self.bonuses + stones, reserve_bonuses, ..self }
    }

    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        self.jumps > 0
    }

    #[inline(always)]
    pub fn stones_taken(&self) -> u8 {
        self.jumps + self.bonuses
    }

    /// The direction of each jump, in order.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let turns: u128 = self.turns.into();
        (0..self.jumps).map(move |jump| Direction::ALL[(turns >> (2 * jump)) as usize & 3])
    }

    /// The same move in another integer, which must hold the board.
    pub fn cast<T: Bits>(self) -> BitMove<T> {
        let Self { from, to, taken, jumps, bonuses, reserve_bonuses, turns } = self;
        let taken = T::narrow(taken.into());
        let turns = T::narrow(turns.into());
        BitMove { from, to, taken, jumps, bonuses, reserve_bonuses, turns }
    }
}
