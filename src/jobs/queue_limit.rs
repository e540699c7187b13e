//! The limit on the number of queued jobs.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Instant;

use super::refusal::Refusal;
use crate::store::{Sender, Store};

/// Senders with nothing queued may take the queue this far past its limit, or to twice the limit
/// if that is more. On an open server anyone can make up senders, so there must be an end.
const LEAST_OVERFLOW: i64 = 1000;

pub(super) struct QueueLimit {
    most: i64,
    /// The queue's depth when last counted, plus what this process has admitted since.
    queued_at_most: AtomicI64,
    counted_from: tokio::sync::Mutex<Option<Instant>>,
}

impl QueueLimit {
    pub fn new(most: i64) -> Self {
        // Full, so that the first job has it counted.
        Self { most, queued_at_most: AtomicI64::new(most), counted_from: None.into() }
    }

    /// Asks the database only when the queue may be full.
    pub async fn admit(&self, count: i64, sender: &Sender, store: &Store) -> Result<(), Refusal> {
        if self.take_places(count, self.most) {
            return Ok(());
        }
        self.recount(store).await?;
        if self.take_places(count, self.most) {
            return Ok(());
        }
        let ceiling = self.most + self.most.max(LEAST_OVERFLOW);
        if count <= self.most
            && !store.has_queued_jobs(sender).await?
            && self.take_places(count, ceiling)
        {
            return Ok(());
        }
        Err(Refusal::QueueFull(self.most))
    }

    /// One atomic step, or two requests could both take the last place.
    fn take_places(&self, count: i64, limit: i64) -> bool {
        let add = |queued| Some(queued + count).filter(|all| *all <= limit);
        self.queued_at_most.fetch_update(Relaxed, Relaxed, add).is_ok()
    }

    /// Requests that wait together share one count, so a flood of them holds one connection.
    async fn recount(&self, store: &Store) -> Result<(), Refusal> {
        let asked_at = Instant::now();
        let mut counted_from = self.counted_from.lock().await;
        if counted_from.is_none_or(|began| began < asked_at) {
            let began = Instant::now();
            self.queued_at_most.store(store.backlog().await?.jobs, Relaxed);
            *counted_from = Some(began);
        }
        Ok(())
    }

    /// For a job that was admitted, but never queued. A recount may have dropped its place
    /// already, so the figure stops at 0.
    pub fn give_back(&self) {
        _ = self.queued_at_most.fetch_update(Relaxed, Relaxed, |queued| Some((queued - 1).max(0)));
    }

    /// Only raises the figure, since a count misses what was admitted while it ran.
    pub fn allow_for(&self, counted: i64) {
        self.queued_at_most.fetch_max(counted, Relaxed);
    }
}
