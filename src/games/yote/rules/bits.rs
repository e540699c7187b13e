//! Bitboards: sets of cells, held in an integer.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// `row * width + column`, from a1 at the bottom left.
pub(crate) type Cell = u8;

/// An integer with a bit for each cell.
pub(crate) trait Bits:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const EMPTY: Self;

    /// Keeps the bits that fit.
    fn narrow(wide: u128) -> Self;
    fn count(self) -> u32;
    /// Removes and returns the lowest cell.
    fn pop(&mut self) -> Option<Cell>;

    #[inline(always)]
    fn of(cell: Cell) -> Self {
        Self::from(1) << u32::from(cell)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        (self & Self::of(cell)).any()
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<Cell> {
                let rest = *self & self.checked_sub(1)?;
                let lowest = self.trailing_zeros() as Cell;
                *self = rest;
                Some(lowest)
            }
        }
    )*};
}

bits!(u32, u128);
