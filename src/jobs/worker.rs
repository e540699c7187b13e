//! Claiming jobs from the queue, and holding their leases while they run.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::Jobs;
use super::pool::{Search, Slot};
use crate::games;
use crate::operation::{Request, Task};
use crate::search::Budget;
use crate::store::{self, Job, Json, Lease, Subscription, Topic};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const QUICK_SEARCH: Duration = Duration::from_millis(3);
const MOST_CLAIMED_AHEAD: usize = 63;
const LONGEST_HOLD: Duration = Duration::from_millis(50);
const RENEWALS_PER_LEASE: u32 = 5;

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
        let mut ahead = 0;
        while let Some(slot) = self.shutdown.run_until_cancelled(self.job_slots.take()).await {
            let slots: Vec<Slot> =
                std::iter::successors(Some(slot), |_| self.job_slots.try_take()).collect();
            if !self.last_search_was_quick.load(Relaxed) {
                ahead = 0;
            }
            let wanted = slots.len() + ahead;
            let jobs = self.store.claim(wanted, self.settings.lease).await?;
            let is_last = jobs.len() < wanted;
            let all_started = self.start_or_hand_back(jobs, slots).await;
            if is_last && all_started {
                break;
            }
            ahead = if all_started { (2 * ahead + 1).min(MOST_CLAIMED_AHEAD) } else { 0 };
        }
        Ok(())
    }

    /// Jobs that get no slot soon go back, for other processes. Gives whether all got one.
    async fn start_or_hand_back(self: &Arc<Self>, jobs: Vec<Job>, mut slots: Vec<Slot>) -> bool {
        let (deadline, mut all_started) = (tokio::time::Instant::now() + LONGEST_HOLD, true);
        for job in jobs {
            let slot = match slots.pop() {
                None => tokio::time::timeout_at(deadline, self.job_slots.take()).await.ok(),
                free => free,
            };
            all_started &= slot.is_some();
            let jobs = Arc::clone(self);
            self.tasks.spawn(async move {
                match slot {
                    Some(slot) => jobs.run_claimed(job, slot).await,
                    None => jobs.persist(|| jobs.store.hand_back(&job)).await,
                }
            });
        }
        all_started
    }

    async fn run_claimed(&self, mut job: Job, slot: Slot) {
        job.timing.queue_ms = Some(job.created_at.elapsed());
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
        self.last_search_was_quick.store(search.budget.elapsed() < QUICK_SEARCH, Relaxed);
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
