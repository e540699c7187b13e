//! A search on its thread, as the task that waits for it sees it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tokio::sync::oneshot;

use crate::operation::{Answer, Task};
use crate::search::Budget;
use crate::store::Time;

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

    /// As if it had the memory to itself.
    pub fn alone(task: &dyn Task, budget: &Budget) -> Self {
        budget.as_if_alone(|budget| Self::by(task, budget))
    }
}

/// The work panicked, and the log has the cause.
#[derive(Debug)]
pub(super) struct Panicked;

/// The thread's end of a [`Running`].
pub(super) struct Finish<T>(oneshot::Sender<Result<T, Panicked>>);

impl<T> Finish<T> {
    /// Does the work, and gives the way to tell of its outcome. A panic is caught, since the thread
    /// may have further searches to run.
    pub fn run(self, work: impl FnOnce() -> T) -> impl FnOnce() {
        let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|_| Panicked);
        // Whoever waited may have gone.
        move || _ = self.0.send(outcome)
    }
}

/// An outcome that is yet to come.
pub(super) struct Pending<T> {
    receiver: oneshot::Receiver<Result<T, Panicked>>,
    arrived: Option<Result<T, Panicked>>,
}

impl<T> Pending<T> {
    pub fn new() -> (Finish<T>, Self) {
        let (sender, receiver) = oneshot::channel();
        (Finish(sender), Self { receiver, arrived: None })
    }

    /// A wait that is given up can be begun again.
    pub async fn arrival(&mut self) {
        if self.arrived.is_none() {
            self.arrived = Some((&mut self.receiver).await.unwrap_or(Err(Panicked)));
        }
    }
}

/// Work on its thread. Dropping this stops it.
pub(super) struct Running<T> {
    pub budget: Budget,
    pub pending: Pending<T>,
}

impl<T> Running<T> {
    /// A wait that is given up can be begun again.
    pub async fn outcome(&mut self) -> Result<T, Panicked> {
        self.pending.arrival().await;
        self.pending.arrived.take().expect("it has arrived")
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.budget.stop();
    }
}
