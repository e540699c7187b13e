//! Claiming jobs from the queue, and starting them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::handle::Jobs;
use super::pool::Slot;
use super::submission::task_of;
use crate::store::{self, Among, Attempt, Claim, Topic};

const MOST_EXTRA_CLAIMS: usize = 63;
/// How long a claimed job may wait for a slot here, when another process might run it.
const LONGEST_HOLD: Duration = Duration::from_millis(50);
/// Jobs that may go ahead one after another. Without a limit, clients who each send one job at a
/// time could keep the others waiting for ever.
const MOST_AHEAD_IN_A_ROW: usize = 4;

impl Jobs {
    pub(super) async fn claim_jobs(self: Arc<Self>) {
        let mut queue = self.store.subscribe(Topic::Queue);
        while !self.shutdown.is_cancelled() {
            // Looking takes neither a slot nor the write lock.
            if self.store.has_work().await.unwrap_or_default()
                && let Err(error) = self.empty_the_queue().await
            {
                tracing::debug!(%error, "cannot claim jobs");
            }
            self.shutdown.run_until_cancelled(queue.next()).await;
        }
    }

    /// A claim costs a sync, which is longer than a quick search. So while searches are quick, it
    /// takes ever more jobs than there are free slots.
    async fn empty_the_queue(self: &Arc<Self>) -> store::Result<()> {
        let mut extra = 0;
        let mut ahead_in_a_row = 0;
        while let Some(slot) = self.shutdown.run_until_cancelled(self.job_slots.take()).await {
            let mut slots = vec![slot];
            slots.extend(std::iter::from_fn(|| self.job_slots.try_take()));
            if !self.last_search_was_quick.load(Relaxed) {
                extra = 0;
            }
            let wanted = slots.len() + extra;
            let among =
                if ahead_in_a_row < MOST_AHEAD_IN_A_ROW { Among::All } else { Among::Rotation };
            let claims = self.store.claim(among, wanted, self.settings.lease).await?;
            let is_last = among == Among::All && Claim::emptied_the_queue(&claims, wanted);
            ahead_in_a_row = match claims.last() {
                Some(last) if last.went_ahead() => ahead_in_a_row + claims.len(),
                _ => 0,
            };

            let unstarted = self.start_in_order(claims, slots).await;
            if !unstarted.is_empty() {
                // Before the next claim, or jobs that are behind these would overtake them.
                self.persist(|| self.store.return_unstarted(&unstarted)).await;
                extra = 0;
            } else if is_last {
                break;
            } else {
                extra = (2 * extra + 1).min(MOST_EXTRA_CLAIMS);
            }
        }
        Ok(())
    }

    /// Gives the jobs that got no slot soon enough.
    async fn start_in_order(
        self: &Arc<Self>,
        claims: Vec<Claim>,
        mut free: Vec<Slot>,
    ) -> Vec<Claim> {
        let deadline = Instant::now() + LONGEST_HOLD;
        let mut claims = claims.into_iter();
        while let Some(claim) = claims.next() {
            let next_slot = async {
                match free.pop() {
                    Some(slot) => Some(slot),
                    None => timeout_at(deadline, self.job_slots.take()).await.ok(),
                }
            };
            // A shutdown frees slots, but a job started on one would only be interrupted.
            let slot = self.shutdown.run_until_cancelled(next_slot).await.flatten();
            let Some(slot) = slot.filter(|_| !self.shutdown.is_cancelled()) else {
                return [claim].into_iter().chain(claims).collect();
            };
            self.tasks.spawn(Arc::clone(self).run_claimed(claim.attempt, slot));
        }
        Vec::new()
    }

    async fn run_claimed(self: Arc<Self>, attempt: Attempt, slot: Slot) {
        let spec = attempt.spec.clone();
        let job = &attempt.spec.id;
        match tokio::task::spawn_blocking(move || task_of(&spec)).await {
            Ok(Ok(task)) => {
                let limit = attempt.spec.time_limit();
                self.supervise(attempt, self.job_slots.run(slot, task, limit)).await;
            }
            // It may be a newer release's request. Its lease runs out, and another worker tries.
            Ok(Err(error)) => tracing::warn!(job, error = ?error.to_string(), "cannot read a job"),
            Err(error) => tracing::error!(job, %error, "reading a job panicked"),
        }
    }
}
