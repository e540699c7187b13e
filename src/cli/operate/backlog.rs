//! The replies that wait to be printed, which must not fill the memory while the output is slow.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::search::MEGABYTE;

const MOST_BYTES: usize = 64 * MEGABYTE;

#[derive(Default)]
pub(super) struct Backlog {
    bytes: Mutex<usize>,
    has_shrunk: Condvar,
}

impl Backlog {
    /// For a thread that has no request in hand. Requests are taken in order, so the reply that
    /// must be printed next is then never one that it holds up.
    pub fn wait_for_room(&self) {
        drop(self.has_shrunk.wait_while(self.bytes(), |bytes| *bytes >= MOST_BYTES));
    }

    pub fn add(&self, more: usize) {
        *self.bytes() += more;
    }

    pub fn remove(&self, printed: usize) {
        let mut bytes = self.bytes();
        if *bytes >= MOST_BYTES {
            self.has_shrunk.notify_all();
        }
        *bytes -= printed;
    }

    fn bytes(&self) -> MutexGuard<'_, usize> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
