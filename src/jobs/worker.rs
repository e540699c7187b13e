//! Claiming jobs from the queue, and holding their leases while they run.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Jobs;
use super::pool::{Search, Slot};
use crate::games::{self, Request, Task};
use crate::search::Budget;
use crate::store::{self, Job, Json, Lease, Subscription, Topic};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const RENEWALS_PER_LEASE: u32 = 5;

impl Jobs {
    pub(super) async fn claim_jobs(self: Arc<Self>) {
        let mut queue = self.store.subscribe(Topic::Queue);
        let mut idle = true;
        while !self.shutdown.is_cancelled() {
            idle = !self.claim_some(idle).await.unwrap_or_default();
            if idle {
                self.shutdown.run_until_cancelled(queue.next()).await;
            }
        }
    }

    /// Gives whether there was work.
    async fn claim_some(self: &Arc<Self>, idle: bool) -> store::Result<bool> {
        // An idle worker looks first, which takes neither a slot nor the write lock.
        if idle && !self.store.has_work().await? {
            return Ok(false);
        }
        let Some(slot) = self.shutdown.run_until_cancelled(self.job_slots.take()).await else {
            return Ok(false);
        };
        let slots: Vec<Slot> =
            std::iter::successors(Some(slot), |_| self.job_slots.try_take()).collect();
        let jobs = self.store.claim(slots.len(), self.settings.lease).await?;
        let found = !jobs.is_empty();
        for (job, slot) in jobs.into_iter().zip(slots) {
            self.tasks.spawn(Arc::clone(self).run_claimed(job, slot));
        }
        Ok(found)
    }

    async fn run_claimed(self: Arc<Self>, job: Job, slot: Slot) {
        let stored = job.clone();
        match tokio::task::spawn_blocking(move || task_of(&stored)).await {
            Ok(Ok(task)) => {
                let search = slot.run(task, Duration::from_millis(job.time_limit_ms as u64));
                self.supervise(job, search).await;
            }
            // It may be a newer release's request. Its lease runs out, and another worker tries.
            Ok(Err(error)) => {
                tracing::warn!(job = job.id, error = ?error.to_string(), "cannot read a job")
            }
            Err(error) => tracing::error!(job = job.id, %error, "reading a job panicked"),
        }
    }

    /// Sees a stored, running job to its end.
    pub(super) async fn supervise(&self, mut job: Job, mut search: Search) {
        let mut cancels = self.store.subscribe(Topic::Cancel(&job.id));
        let (answer, cancelled) = tokio::select! {
            biased;
            answer = &mut search.answer => (answer, false),
            () = self.shutdown.cancelled() => {
                drop(search);
                return self.persist(|| self.store.hand_back(&job)).await;
            }
            lease = self.watch_lease(&job, &mut cancels) => {
                search.budget.stop();
                if lease == Lease::Lost {
                    return tracing::warn!(job = job.id, "the lease was lost, so the search is dropped");
                }
                ((&mut search.answer).await, true)
            }
            never = self.keep_lease(&job, &search.budget) => match never {},
        };
        self.conclude(&mut job, answer, cancelled);
        let job = Arc::new(job);
        if !self.persist(|| self.store.finish(Arc::clone(&job))).await {
            tracing::warn!(job = job.id, "the lease was lost, so the result is dropped");
        }
    }

    /// Ends when the search should. It only reads, so that no write can delay a cancel.
    async fn watch_lease(&self, job: &Job, cancels: &mut Subscription) -> Lease {
        // Most jobs end before it is worth asking.
        _ = tokio::time::timeout(Duration::from_millis(20), cancels.next()).await;
        loop {
            match self.store.lease(job).await {
                Ok(Lease::Held) | Err(_) => cancels.next().await,
                Ok(ended) => return ended,
            }
        }
    }

    async fn keep_lease(&self, job: &Job, budget: &Budget) -> std::convert::Infallible {
        let (lease, mut renewed) = (self.settings.lease, Instant::now());
        loop {
            // Long jobs report less often, to spare the database.
            let pause = (budget.elapsed() / 20).clamp(PROGRESS_INTERVAL, 10 * PROGRESS_INTERVAL);
            tokio::time::sleep(pause.min(lease / RENEWALS_PER_LEASE)).await;
            let progress = budget.take_progress().map(|progress| Json::of(&progress));
            let due = progress.is_some() || renewed.elapsed() >= lease / RENEWALS_PER_LEASE;
            if due && self.store.renew(job, lease, progress.as_ref()).await.is_ok() {
                renewed = Instant::now();
            }
        }
    }
}

/// Reads a stored job's request again.
pub(crate) fn task_of(job: &Job) -> anyhow::Result<Arc<dyn Task>> {
    let entry = games::find(&job.game, &job.operation)?;
    Ok(Request::new(entry, serde_json::from_str(job.request.get())?)?.task.into())
}
