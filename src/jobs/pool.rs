//! The bounded pool of blocking threads that searches run on.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, JoinHandle};

use super::{Jobs, Refusal};
use crate::operation::{Answer, Task};
use crate::search::{Budget, Resources};
use crate::store::{Job, Status, Time};

/// Instant operations are bounded by size, so this only backs that up.
const INSTANT_LIMIT: Duration = Duration::from_secs(10);

pub(super) struct Slots {
    free: Arc<Semaphore>,
    count: usize,
    memory: Resources,
}

/// The right to run one search.
pub(super) struct Slot {
    permit: OwnedSemaphorePermit,
    memory: Resources,
}

impl Slots {
    pub fn new(count: usize, memory: &Resources) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), count, memory: memory.clone() }
    }

    /// First come, first served.
    pub async fn take(&self) -> Slot {
        let permit = Arc::clone(&self.free).acquire_owned().await.expect("it is never closed");
        Slot { permit, memory: self.memory.clone() }
    }

    pub fn try_take(&self) -> Option<Slot> {
        let permit = Arc::clone(&self.free).try_acquire_owned().ok()?;
        Some(Slot { permit, memory: self.memory.clone() })
    }

    pub fn busy(&self) -> usize {
        self.count - self.free.available_permits()
    }
}

impl Slot {
    pub fn run(self, task: Arc<dyn Task>, limit: Duration) -> Search {
        self.start(limit, move |budget| task.run(budget))
    }

    fn start<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Search<T> {
        let budget = Budget::sharing(limit, self.memory);
        let (own_budget, permit) = (budget.clone(), self.permit);
        let answer = tokio::task::spawn_blocking(move || {
            // Held by the thread, since a blocking task runs on when its caller has gone.
            let _permit = permit;
            work(&own_budget)
        });
        Search { budget, answer }
    }
}

/// A search on its thread. Dropping this stops it.
pub(super) struct Search<T = Answer> {
    pub budget: Budget,
    pub answer: JoinHandle<T>,
}

impl<T> Drop for Search<T> {
    fn drop(&mut self) {
        self.budget.stop();
    }
}

impl Jobs {
    /// Runs work that is neither queued nor stored, but is too long for an async thread.
    pub async fn offload<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut search = self.instant_slots.take().await.start(INSTANT_LIMIT, work);
        (&mut search.answer).await.map_err(|_| Refusal::Panicked)
    }

    /// Puts a search's end into its job.
    pub(super) fn conclude(
        &self,
        job: &mut Job,
        answer: Result<Answer, JoinError>,
        cancelled: bool,
    ) {
        job.finished_at = Some(Time::now().max(job.created_at));
        job.progress = None;
        match answer {
            Ok(answer) => {
                job.status = match (cancelled, answer.stopped.is_none()) {
                    (true, _) => Status::Cancelled,
                    (false, true) => Status::Succeeded,
                    (false, false) => Status::TimedOut,
                };
                job.result = Some(answer.result.into());
                job.timing.solve_ms = Some(answer.solve_time.into());
                (job.method, job.ranked) = (answer.method, answer.ranked);
            }
            Err(error) => {
                tracing::error!(job = job.id, %error, "a search panicked");
                job.status = Status::Failed;
                job.error = Some(Job::fault(
                    "internal",
                    "the search panicked; the server's log has the cause",
                ));
            }
        }
        self.metrics.count_job(job);
    }
}
