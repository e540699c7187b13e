//! The bounded pool of blocking threads that searches run on.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, JoinHandle};

use crate::operation::{Answer, Task};
use crate::search::{Budget, Resources};
use crate::store::Time;

pub(super) struct Slots {
    free: Arc<Semaphore>,
    count: usize,
    resources: Resources,
}

/// The right to run one search.
pub(super) struct Slot {
    permit: OwnedSemaphorePermit,
    resources: Resources,
}

impl Slots {
    pub fn new(count: usize, resources: &Resources) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), count, resources: resources.clone() }
    }

    /// First come, first served.
    pub async fn take(&self) -> Slot {
        let permit = Arc::clone(&self.free).acquire_owned().await.expect("it is never closed");
        Slot { permit, resources: self.resources.clone() }
    }

    pub fn try_take(&self) -> Option<Slot> {
        let permit = Arc::clone(&self.free).try_acquire_owned().ok()?;
        Some(Slot { permit, resources: self.resources.clone() })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn busy(&self) -> usize {
        self.count - self.free.available_permits()
    }
}

/// What a job's search gave.
pub(super) struct Searched {
    pub answer: Answer,
    /// Read before the slot is freed, so the jobs of one slot end in the order that they ran.
    pub at: Time,
}

impl Slot {
    pub fn run(self, task: Arc<dyn Task>, limit: Duration) -> Running<Searched> {
        self.start(limit, move |budget| {
            let answer = task.run(budget);
            Searched { answer, at: Time::now() }
        })
    }

    pub fn start<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Running<T> {
        let Self { permit, resources } = self;
        let budget = Budget::sharing(limit, resources);
        let threads_budget = budget.clone();
        let thread = tokio::task::spawn_blocking(move || {
            // Held by the thread, since a blocking task runs on when its caller has gone.
            let _permit = permit;
            work(&threads_budget)
        });
        Running { budget, thread }
    }
}

/// Work on its thread. Dropping this stops it.
pub(super) struct Running<T> {
    pub budget: Budget,
    thread: JoinHandle<T>,
}

impl<T> Running<T> {
    /// Fails if the work panicked. A wait that is given up can be begun again.
    pub async fn outcome(&mut self) -> Result<T, JoinError> {
        (&mut self.thread).await
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.budget.stop();
    }
}
