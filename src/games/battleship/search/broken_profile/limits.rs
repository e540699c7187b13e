//! The sweep's watch on time and memory.

use crate::games::battleship::search::effort::GaveUp;
use crate::search::{Budget, MEGABYTE, Reservation, Stopped};

pub(super) struct Limits<'a> {
    budget: &'a Budget,
    reservation: Reservation,
    most_bytes: usize,
    /// The bytes of the borders, and of the largest row so far.
    kept: usize,
    row: usize,
    checks: u64,
}

impl<'a> Limits<'a> {
    /// The states that may be worked on between checks.
    pub const BATCH: usize = 256;
    /// Claimed ahead, for what a batch adds.
    const SLACK: usize = 2 * MEGABYTE;

    pub fn new(most_bytes: usize, budget: &'a Budget) -> Result<Self, Stopped> {
        let reservation = budget.reserve(0)?;
        Ok(Self { budget, reservation, most_bytes, kept: 0, row: 0, checks: 0 })
    }

    pub fn check(&mut self, row_bytes: usize) -> Result<(), GaveUp> {
        self.row = self.row.max(row_bytes);
        self.checks += 1;
        if self.kept + self.row > self.most_bytes {
            return Err(GaveUp::TooLarge);
        }
        self.reservation.resize(self.kept + self.row + Self::SLACK)?;
        self.budget.report(self.checks * Self::BATCH as u64, || None::<()>);
        Ok(self.budget.check()?)
    }

    /// Accounts for a border that is kept until the backward pass.
    pub fn keep(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.kept += bytes;
        self.check(0)
    }
}
