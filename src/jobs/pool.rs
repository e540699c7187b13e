//! The bounded pool of blocking threads that searches run on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;

use super::line::{Errand, Line, Standing, Ticket};
use super::running::{Pending, Running, Searched};
use crate::operation::Task;
use crate::search::{Budget, Resources};

/// Clones share the slots.
#[derive(Clone)]
pub(super) struct Slots(Arc<Shared>);

struct Shared {
    free: Arc<Semaphore>,
    count: usize,
    line: Line,
    last_taken: Mutex<Instant>,
    resources: Resources,
}

/// The right to run one search.
pub(super) struct Slot {
    /// One for each thread. Dropping them frees the slots.
    permits: Vec<Box<dyn Send>>,
    resources: Resources,
}

/// A search that waits for a slot.
pub(super) struct LinedUp {
    slots: Slots,
    ticket: Ticket,
    task: Arc<dyn Task>,
    limit: Duration,
    pending: Pending<Searched>,
}

impl Slots {
    pub fn new(count: usize, resources: Resources) -> Self {
        let free = Arc::new(Semaphore::new(count));
        let last_taken = Instant::now().into();
        Self(Arc::new(Shared { free, count, line: Line::default(), last_taken, resources }))
    }

    /// First come, first served.
    pub async fn take(&self) -> Slot {
        let _ticket = self.0.line.join(Standing::Waiting);
        self.next_free().await
    }

    async fn next_free(&self) -> Slot {
        self.slot(Arc::clone(&self.0.free).acquire_owned().await.expect("it is never closed"))
    }

    pub fn try_take(&self) -> Option<Slot> {
        Some(self.slot(Arc::clone(&self.0.free).try_acquire_owned().ok()?))
    }

    fn slot(&self, permit: OwnedSemaphorePermit) -> Slot {
        self.note_a_start();
        Slot::new(permit, &self.0.resources)
    }

    fn note_a_start(&self) {
        *self.0.last_taken.lock() = Instant::now();
    }

    /// Puts a search in the line. It may begin at any moment from now on.
    pub fn line_up(&self, task: Arc<dyn Task>, limit: Duration) -> LinedUp {
        let (finish, pending) = Pending::new();
        let standing = match task.wanted_threads() {
            1 => Standing::Offered(Errand { task: Arc::clone(&task), limit, finish }),
            _ => Standing::Waiting,
        };
        LinedUp { slots: self.clone(), ticket: self.0.line.join(standing), task, limit, pending }
    }

    /// Runs a task with a slot for each thread that it wants, as far as they are free right now.
    pub fn run(&self, slot: Slot, task: Arc<dyn Task>, limit: Duration) -> Running<Searched> {
        if task.wanted_threads() > 1 {
            return slot.run(std::iter::from_fn(|| self.try_take()), task, limit);
        }
        let (finish, pending) = Pending::new();
        let budget = Budget::sharing(limit, &self.0.resources);
        let first = (Errand { task, limit, finish }, budget.clone());
        let slots = self.clone();
        spawn_blocking(move || slots.run_errands(first, slot));
        Running { budget, pending }
    }

    fn run_errands(&self, first: (Errand, Budget), slot: Slot) {
        let (mut errand, mut budget) = first;
        loop {
            let Errand { task, finish, .. } = errand;
            let tell = finish.run(move || Searched::alone(&*task, &budget));
            let Some(next) =
                self.0.line.take_front(|limit| Budget::sharing(limit, &slot.resources))
            else {
                // First, so that whoever hears of the end finds the slot free.
                drop(slot);
                return tell();
            };
            self.note_a_start();
            tell();
            (errand, budget) = next;
        }
    }

    /// Ends once every slot is busy, and none has begun a search for `time`.
    pub async fn stuck_for(&self, time: Duration) {
        loop {
            let still = self.0.last_taken.lock().elapsed();
            match time.checked_sub(still) {
                Some(rest) => tokio::time::sleep(rest).await,
                None if self.busy() < self.count() => tokio::time::sleep(time).await,
                None => return,
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.count
    }

    pub fn busy(&self) -> usize {
        self.0.count - self.0.free.available_permits()
    }
}

impl LinedUp {
    /// `None` if it has not begun when `give_up` ends. A search that another thread takes wakes
    /// nobody, so it may be found only when it has ended, or at that moment.
    pub async fn start(self, give_up: impl Future) -> Option<Running<Searched>> {
        let Self { slots, ticket, task, limit, mut pending } = self;
        let is_offered = task.wanted_threads() == 1;
        let slot = tokio::select! {
            biased;
            () = pending.arrival(), if is_offered => None,
            _ = give_up => None,
            slot = slots.next_free() => Some(slot),
        };
        match ticket.leave() {
            Standing::Taken(budget) => Some(Running { budget, pending }),
            _ => Some(slots.run(slot?, task, limit)),
        }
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
        self.start(limit, move |budget| Searched::alone(&*task, budget))
    }

    pub fn start<T: Send + 'static>(
        self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Running<T> {
        let Self { permits, resources } = self;
        let budget = Budget::sharing(limit, &resources).with_threads(permits.len());
        let threads_budget = budget.clone();
        let (finish, pending) = Pending::new();
        spawn_blocking(move || {
            let tell = finish.run(move || work(&threads_budget));
            // Held by the thread, since a blocking task runs on when its caller has gone.
            drop(permits);
            tell();
        });
        Running { budget, pending }
    }
}
