//! The limit on the number of queued jobs.

use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};

use super::refusal::Refusal;
use super::tally::Tally;
use crate::store::{Sender, Store};

/// Senders with nothing queued may take the queue to twice its limit, and single jobs this much
/// further. On an open server anyone can make up senders, so there must be an end.
const OVERFLOW_FOR_SINGLE_JOBS: usize = 1000;

pub(super) struct QueueLimit {
    most: usize,
    depth: Mutex<Depth>,
    counted_from: tokio::sync::Mutex<Option<Instant>>,
}

/// An upper bound on the queue's depth, which is kept without asking the database.
struct Depth {
    /// The last count, and what has been stored since.
    stored: usize,
    /// Only ever rises, so that a count can add what was stored while it ran.
    ever_stored: usize,
    /// Admitted, but perhaps not yet committed.
    on_the_way: Tally,
}

/// Places in the queue, for jobs that are on their way there. Drop it once the insert is over.
pub(super) struct Places<'a> {
    limit: &'a QueueLimit,
    sender: Sender,
    count: usize,
    is_used: bool,
}

impl QueueLimit {
    pub fn new(most: usize) -> Self {
        // Full, so that the first job has it counted.
        let depth = Depth { stored: most, ever_stored: 0, on_the_way: Tally::default() };
        Self { most, depth: depth.into(), counted_from: None.into() }
    }

    /// Asks the database only when the queue may be full.
    pub async fn admit(
        &self,
        count: usize,
        sender: &Sender,
        store: &Store,
    ) -> Result<Places<'_>, Refusal> {
        if let Some(places) = self.take(self.depth.lock(), count, sender, self.most) {
            return Ok(places);
        }
        self.recount(store).await?;
        if let Some(places) = self.take(self.depth.lock(), count, sender, self.most) {
            return Ok(places);
        }

        let full = Refusal::QueueFull(self.most);
        // Before the read as well as after, since a job could be committed while it runs.
        let has_any_on_the_way = self.depth.lock().on_the_way.of(sender) > 0;
        if count > self.most || has_any_on_the_way || store.has_queued_jobs(sender).await? {
            return Err(full);
        }
        let depth = self.depth.lock();
        if depth.on_the_way.of(sender) > 0 {
            return Err(full);
        }
        let ceiling = 2 * self.most + if count == 1 { OVERFLOW_FOR_SINGLE_JOBS } else { 0 };
        self.take(depth, count, sender, ceiling).ok_or(full)
    }

    fn take(
        &self,
        mut depth: MutexGuard<Depth>,
        count: usize,
        sender: &Sender,
        ceiling: usize,
    ) -> Option<Places<'_>> {
        if depth.stored + depth.on_the_way.total() + count > ceiling {
            return None;
        }
        depth.on_the_way.add(sender, count);
        Some(Places { limit: self, sender: sender.clone(), count, is_used: true })
    }

    /// Requests that wait together share one count, so a flood of them holds one connection.
    async fn recount(&self, store: &Store) -> Result<(), Refusal> {
        let asked_at = Instant::now();
        let mut counted_from = self.counted_from.lock().await;
        if counted_from.is_none_or(|began| began < asked_at) {
            let began = Instant::now();
            let stored_before = self.depth.lock().ever_stored;
            let counted = store.backlog().await?.jobs as usize;
            let mut depth = self.depth.lock();
            depth.stored = counted + (depth.ever_stored - stored_before);
            *counted_from = Some(began);
        }
        Ok(())
    }

    /// Takes in what other processes have queued.
    pub fn allow_for(&self, counted: usize) {
        let mut depth = self.depth.lock();
        depth.stored = depth.stored.max(counted);
    }
}

impl Places<'_> {
    /// For a job that will not be queued after all.
    pub fn give_back(mut self) {
        self.is_used = false;
    }
}

impl Drop for Places<'_> {
    fn drop(&mut self) {
        let mut depth = self.limit.depth.lock();
        depth.on_the_way.remove(&self.sender, self.count);
        if self.is_used {
            depth.stored += self.count;
            depth.ever_stored += self.count;
        }
    }
}
