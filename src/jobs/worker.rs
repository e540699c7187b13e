//! Claiming jobs from the queue, and starting them.

use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::handle::Jobs;
use super::offload::MOST_TINY_BYTES;
use super::pool::Slot;
use super::running::{Running, Searched};
use super::submission::task_of;
use crate::operation::Task;
use crate::store::{self, Among, Attempt, Claim, JobSpec, Topic};

const MOST_EXTRA_CLAIMS: usize = 255;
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

            let began = Instant::now();
            let unstarted = self.start_in_order(claims, slots).await;
            if !unstarted.is_empty() {
                // Before the next claim, or jobs that are behind these would overtake them.
                self.persist(|| self.store.return_unstarted(&unstarted)).await;
                extra = 0;
            } else if is_last {
                break;
            } else if began.elapsed() < LONGEST_HOLD / 3 {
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
        // First, so that a job which wants more threads finds the others free.
        free.truncate(claims.len());
        let deadline = Instant::now() + LONGEST_HOLD;
        let mut unstarted = Vec::new();
        let mut waiting = Vec::new();
        for claim in claims {
            let Some(task) = read_task(&claim.attempt.spec).await else { continue };
            let limit = claim.attempt.spec.time_limit();
            match free.pop() {
                // A shutdown frees slots, but a job started on one would only be interrupted.
                _ if self.shutdown.is_cancelled() => unstarted.push(claim),
                Some(slot) => self.oversee(claim.attempt, self.job_slots.run(slot, task, limit)),
                None => waiting.push((claim, self.job_slots.line_up(task, limit))),
            }
        }
        drop(free);
        for (claim, lined_up) in waiting {
            match lined_up.start(self.shutdown.run_until_cancelled(sleep_until(deadline))).await {
                Some(search) => self.oversee(claim.attempt, search),
                None => unstarted.push(claim),
            }
        }
        unstarted
    }

    fn oversee(self: &Arc<Self>, attempt: Attempt, search: Running<Searched>) {
        let jobs = Arc::clone(self);
        self.tasks.spawn(async move { jobs.supervise(attempt, search).await });
    }
}

/// `None` for what may be a newer release's request. Its lease runs out, and another worker tries.
async fn read_task(spec: &JobSpec) -> Option<Arc<dyn Task>> {
    let read = if spec.request.get().len() <= MOST_TINY_BYTES {
        // A panic here would end the claiming of jobs.
        catch_unwind(|| task_of(spec)).ok()
    } else {
        let spec = spec.clone();
        tokio::task::spawn_blocking(move || task_of(&spec)).await.ok()
    };
    match read {
        Some(Ok(task)) => return Some(task),
        Some(Err(error)) => {
            tracing::warn!(job = spec.id, error = ?error.to_string(), "cannot read a job")
        }
        None => tracing::error!(job = spec.id, "reading a job panicked"),
    }
    None
}
