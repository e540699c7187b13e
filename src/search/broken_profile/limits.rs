//! The sweep's watch on its work, its time and its memory.

use crate::search::{Budget, GaveUp, HighWater, Stopped, free_in_background};

pub(super) struct Limits<'a> {
    budget: &'a Budget,
    memory: HighWater,
    /// The bytes of the borders that are held now.
    border_bytes: usize,
    /// Work is measured in bytes written: those of every border, and of the largest row so far.
    most_work: usize,
    border_work: usize,
    row_work: usize,
    checks: u64,
}

impl<'a> Limits<'a> {
    /// The states that may be worked on between checks.
    pub const BATCH: usize = 256;

    pub fn new(most_work: usize, budget: &'a Budget) -> Self {
        Self {
            budget,
            memory: HighWater::new(budget),
            border_bytes: 0,
            most_work,
            border_work: 0,
            row_work: 0,
            checks: 0,
        }
    }

    pub fn check(&mut self, row_work: usize) -> Result<(), GaveUp> {
        self.row_work = self.row_work.max(row_work);
        self.checks += 1;
        if self.border_work + self.row_work > self.most_work {
            return Err(GaveUp::TooLarge);
        }
        self.budget.report(self.checks * Self::BATCH as u64, || None::<()>);
        Ok(self.budget.check()?)
    }

    /// Claims the memory of the borders, and `bytes` beside them.
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.memory.cover(self.border_bytes + bytes)
    }

    /// Accounts for a border that is kept until the backward pass.
    pub fn keep(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.border_bytes += bytes;
        self.border_work += bytes;
        self.check(0)
    }

    /// Accounts for a border that takes the place of all before it.
    pub fn keep_only(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.border_bytes = 0;
        self.border_work = 0;
        self.keep(bytes)
    }

    /// Drops tables and their claim without making a stop late.
    pub fn free(self, tables: impl Send + 'static) {
        const QUICKLY_FREED_BYTES: usize = 256 << 20;
        if self.border_work + self.row_work > QUICKLY_FREED_BYTES {
            free_in_background((tables, self.memory));
        }
    }

    pub fn release(&mut self, bytes: usize) {
        // The first border is tiny, and was never counted.
        self.border_bytes = self.border_bytes.saturating_sub(bytes);
    }
}
