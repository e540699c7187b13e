//! A reservation for tables that keep the memory that they have once used.

use super::budget::Budget;
use super::memory::Reservation;
use super::stopped::Stopped;

/// Claims grow by this much at a time, so that the budget is seldom asked.
const STEP: usize = 64 << 10;
/// So little is not worth failing a search for.
const SMALL: usize = 256 << 10;

/// A claim that follows the most that it has been asked to cover, and is given back when dropped.
/// Asking for no more than that is one comparison, so it may be done at every node.
#[derive(Debug)]
pub(crate) struct HighWater {
    budget: Budget,
    reservation: Option<Reservation>,
    bytes: usize,
}

impl HighWater {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), reservation: None, bytes: 0 }
    }

    /// A refusal leaves the claim as it was.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes <= self.bytes { Ok(()) } else { self.rise_to(bytes.next_multiple_of(STEP)) }
    }

    /// As [`cover`](Self::cover), for work that a small puzzle should get under any cap.
    #[inline]
    pub fn cover_unless_small(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes <= SMALL { Ok(()) } else { self.cover(bytes) }
    }

    #[cold]
    fn rise_to(&mut self, bytes: usize) -> Result<(), Stopped> {
        match &mut self.reservation {
            Some(reservation) => reservation.resize(bytes)?,
            None => self.reservation = Some(self.budget.reserve(bytes)?),
        }
        self.bytes = bytes;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::MEGABYTE;

    #[test]
    fn a_claim_never_falls_until_it_is_dropped() {
        let budget = Budget::with_megabytes(Duration::MAX, 2);
        let mut memory = HighWater::new(&budget);
        memory.cover_unless_small(SMALL).unwrap();
        assert_eq!(budget.free_memory(), 2 * MEGABYTE);

        memory.cover(MEGABYTE - 1).unwrap();
        memory.cover(1).unwrap();
        assert_eq!(memory.cover(3 * MEGABYTE), Err(Stopped::Memory));
        assert_eq!(budget.free_memory(), MEGABYTE);

        drop(memory);
        assert_eq!(budget.free_memory(), 2 * MEGABYTE);
    }
}
