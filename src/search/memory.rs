//! One cap on the memory of all the searches that a process runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stopped::Stopped;

pub(crate) const MEGABYTE: usize = 1 << 20;

/// Bytes that searches may claim before they allocate. Clones share them.
#[derive(Clone, Debug)]
pub(super) struct MemoryPool {
    free: Arc<AtomicUsize>,
}

impl MemoryPool {
    pub fn of_megabytes(megabytes: usize) -> Self {
        Self { free: Arc::new(AtomicUsize::new(megabytes.saturating_mul(MEGABYTE))) }
    }

    pub fn free(&self) -> usize {
        self.free.load(Relaxed)
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stopped> {
        let mut reservation = Reservation { pool: self.clone(), bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }
}

/// A claim on the pool, given back when dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    pool: MemoryPool,
    bytes: usize,
}

impl Reservation {
    /// Grows or shrinks the claim. A refusal leaves it as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stopped> {
        let swap = |free: usize| (free + self.bytes).checked_sub(bytes);
        self.pool.free.fetch_update(Relaxed, Relaxed, swap).map_err(|_| Stopped::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.pool.free.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_share_one_cap_and_give_their_part_back() {
        let pool = MemoryPool::of_megabytes(3);
        let mut first = pool.reserve(2 * MEGABYTE).unwrap();
        assert_eq!(pool.reserve(2 * MEGABYTE).err(), Some(Stopped::Memory));
        assert!(first.resize(4 * MEGABYTE).is_err());
        assert_eq!(pool.free(), MEGABYTE);
        drop(first);
        assert_eq!(pool.free(), 3 * MEGABYTE);
    }
}
