//! The bounded pool of blocking threads that searches run on.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, JoinHandle};

use crate::operation::{Answer, Task};
use crate::search::{Budget, Resources};
use crate::store::Time;

pub(super) struct Slots {
    free: Arc<Semaphore>,
    count: usize,
    last_taken: Mutex<Instant>,
    resources: Resources,
}

/// The right to run one search.
pub(super) struct Slot {
    /// One for each thread. Dropping them frees the slots.
    permits: Vec<Box<dyn Send>>,
    resources: Resources,
}

impl Slots {
    pub fn new(count: usize, resources: Resources) -> Self {
        let free = Arc::new(Semaphore::new(count));
        Self { free, count, last_taken: Instant::now().into(), resources }
    }

    /// First come, first served.
    pub async fn take(&self) -> Slot {
        self.slot(Arc::clone(&self.free).acquire_owned().await.expect("it is never closed"))
    }

    pub fn try_take(&self) -> Option<Slot> {
        Some(self.slot(Arc::clone(&self.free).try_acquire_owned().ok()?))
    }

    /// Runs a task with a slot for each thread that it wants, as far as they are free right now.
    pub fn run(&self, slot: Slot, task: Arc<dyn Task>, limit: Duration) -> Running<Searched> {
        slot.run(std::iter::from_fn(|| self.try_take()), task, limit)
    }

    fn slot(&self, permit: OwnedSemaphorePermit) -> Slot {
        *self.last_taken.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        Slot::new(permit, &self.resources)
    }

    /// Ends once every slot is busy, and none has changed hands for `time`.
    pub async fn stuck_for(&self, time: Duration) {
        loop {
            let still = self.last_taken.lock().unwrap_or_else(PoisonError::into_inner).elapsed();
            match time.checked_sub(still) {
                Some(rest) => tokio::time::sleep(rest).await,
                None if self.busy() < self.count => tokio::time::sleep(time).await,
                None => return,
            }
        }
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

impl Searched {
    pub fn by(task: &dyn Task, budget: &Budget) -> Self {
        let answer = task.run(budget);
        Self { answer, at: Time::now() }
    }
}

impl Slot {
    pub fn new(permit: impl Send + 'static, resources: &Resources) -> Self {
        Self { permits: vec![Box::new(permit)], resources: resources.clone() }
    }

    /// Takes one of `spare` for each further thread that the task wants.
    pub fn run(
        mut self,
        spare: impl Iterator<Item = Self>,
        task: Arc<dyn Task>,
        limit: Duration,
    ) -> Running<Searched> {
        self.permits.extend(spare.take(task.wanted_threads() - 1).flat_map(|slot| slot.permits));
        self.start(limit, move |budget| budget.as_if_alone(|budget| Searched::by(&*task, budget)))
    }

    pub fn start<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Running<T> {
        let Self { permits, resources } = self;
        let budget = Budget::sharing(limit, &resources).with_threads(permits.len());
        let threads_budget = budget.clone();
        let thread = tokio::task::spawn_blocking(move || {
            // Held by the thread, since a blocking task runs on when its caller has gone.
            let _permits = permits;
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
