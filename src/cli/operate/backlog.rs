//! The replies that wait to be printed, which must not fill the memory while the output is slow.

use parking_lot::{Condvar, Mutex};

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
        self.has_shrunk.wait_while(&mut self.bytes.lock(), |bytes| *bytes >= MOST_BYTES);
    }

    pub fn add(&self, more: usize) {
        *self.bytes.lock() += more;
    }

    pub fn remove(&self, printed: usize) {
        let mut bytes = self.bytes.lock();
        if *bytes >= MOST_BYTES {
            self.has_shrunk.notify_all();
        }
        *bytes -= printed;
    }
}
