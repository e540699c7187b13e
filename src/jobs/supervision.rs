//! Seeing a running job to its end: its lease, its progress, a cancel, and its result.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::handle::Jobs;
use super::running::{Panicked, Running, Searched};
use super::settings::RENEWALS_PER_LEASE;
use crate::search::{Budget, Stopped};
use crate::store::{
    Attempt, Ending, Failure, JobSpec, Json, Lease, Limit, Status, Subscription, Topic,
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const QUICK_SEARCH: Duration = Duration::from_millis(3);

impl Jobs {
    pub(super) async fn supervise(&self, attempt: Attempt, mut search: Running<Searched>) {
        let job = &attempt.spec.id;
        let budget = search.budget.clone();
        let mut cancels = self.store.subscribe(Topic::Cancel(job));
        let (outcome, cancelled) = tokio::select! {
            // A search that has ended keeps its result, whatever else has happened meanwhile.
            biased;
            outcome = search.outcome() => (outcome, false),
            () = self.shutdown.cancelled() => {
                drop(search);
                self.persist(|| self.store.hand_back(&attempt)).await;
                return;
            }
            lease = self.watch_lease(&attempt, &mut cancels) => {
                budget.stop();
                if lease == Lease::Lost {
                    return tracing::warn!(job, "the lease was lost, so the search is dropped");
                }
                (search.outcome().await, true)
            }
            never = self.keep_lease(&attempt, &budget) => match never {},
        };
        let is_quick = outcome.as_ref().is_ok_and(|ended| ended.answer.solve_time < QUICK_SEARCH);
        self.last_search_was_quick.store(is_quick, Relaxed);
        // Now, since a displaced search waits until an earlier one's budget has gone.
        drop((search, budget));

        let ending = self.conclude(&attempt.spec, outcome, cancelled);
        let attempt = Arc::new(attempt);
        if self.persist(|| self.store.finish(&attempt, &ending)).await == Some(false) {
            tracing::warn!(job = attempt.spec.id, "the lease was lost, so the result is dropped");
        }
    }

    /// Ends when the search should. It only reads, so that no write can delay a cancel.
    async fn watch_lease(&self, attempt: &Attempt, cancels: &mut Subscription) -> Lease {
        // Most jobs end before it is worth asking.
        _ = tokio::time::timeout(Duration::from_millis(20), cancels.next()).await;
        loop {
            match self.store.lease(attempt).await {
                Ok(Lease::Held) | Err(_) => cancels.next().await,
                Ok(ended) => return ended,
            }
        }
    }

    /// The heartbeat, which also carries progress.
    async fn keep_lease(&self, attempt: &Attempt, budget: &Budget) -> Infallible {
        let lease = self.settings.lease;
        let mut renewed = Instant::now();
        loop {
            // Long jobs report less often, to spare the database.
            let pause = (budget.elapsed() / 20).clamp(PROGRESS_INTERVAL, 10 * PROGRESS_INTERVAL);
            tokio::time::sleep(pause.min(lease / RENEWALS_PER_LEASE)).await;
            let progress = budget.take_progress().map(|progress| Json::of(&progress));
            let due = progress.is_some() || renewed.elapsed() >= lease / RENEWALS_PER_LEASE;
            if due && self.store.renew(attempt, lease, progress.as_ref()).await.is_ok() {
                renewed = Instant::now();
            }
        }
    }

    /// Turns the outcome of a job's search into what is stored, and counts it.
    pub(super) fn conclude(
        &self,
        spec: &JobSpec,
        outcome: Result<Searched, Panicked>,
        cancelled: bool,
    ) -> Ending {
        let ending = ending_of(spec, outcome, cancelled);
        self.metrics.count_job(spec, &ending);
        ending
    }
}

pub(super) fn ending_of(
    spec: &JobSpec,
    outcome: Result<Searched, Panicked>,
    cancelled: bool,
) -> Ending {
    let mut ending = match outcome {
        Ok(Searched { answer, at }) => {
            let (status, stopped_by) = match answer.stopped {
                _ if cancelled => (Status::Cancelled, None),
                None => (Status::Succeeded, None),
                Some(Stopped::Time) => (Status::TimedOut, Some(Limit::Time)),
                Some(Stopped::Memory) => (Status::TimedOut, Some(Limit::Memory)),
                Some(Stopped::Cancelled) => (Status::Cancelled, None),
            };
            Ending {
                status,
                stopped_by,
                finished_at: at,
                solve_time: Some(answer.solve_time.into()),
                threads: (answer.threads > 1).then_some(answer.threads as i64),
                result: Some(answer.result.into()),
                failure: None,
                method: answer.method,
                ranked: answer.ranked,
            }
        }
        Err(Panicked) => {
            tracing::error!(job = spec.id, "a search panicked");
            Ending::failed(Failure::panicked())
        }
    };
    // The job may have been accepted on a machine whose clock is ahead.
    ending.finished_at = ending.finished_at.max(spec.created_at);
    ending
}
