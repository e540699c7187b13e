//! Dividing one pass of the search among threads.
//!
//! Every thread walks the top of the tree in the same order, and so numbers the subtrees at one
//! depth alike. It goes into only those whose tickets it draws, so a thread that has had a large
//! subtree draws fewer, and all end at nearly the same time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The next subtree that no thread has drawn.
#[derive(Default)]
pub(super) struct Draw(AtomicUsize);

/// One thread's place among the subtrees.
#[derive(Default)]
pub(super) struct Share {
    passed: usize,
    ticket: Option<usize>,
}

impl Share {
    /// The moves from the root to a subtree. There are then hundreds, yet the top is a tiny part.
    pub const DEPTH: usize = 3;

    /// Whether the next subtree is this thread's.
    pub fn takes_next(&mut self, draw: &Draw) -> bool {
        // Every subtree that it has passed was drawn, so a new ticket is never behind it.
        let ticket = *self.ticket.get_or_insert_with(|| draw.0.fetch_add(1, Relaxed));
        let is_own = ticket == self.passed;
        self.passed += 1;
        if is_own {
            self.ticket = None;
        }
        is_own
    }
}
