//! Variables and their negations.

use std::ops::Not;

/// Twice a variable's number, plus one for its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub const TRUE: Self = Self(0);

    pub fn positive(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
