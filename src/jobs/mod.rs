//! Running jobs: admission, the blocking pool, leases, cancelling and progress.

mod admission;
mod housekeeping;
mod metrics;
mod moves;
mod pool;
#[cfg(test)]
mod tests;
mod waiting;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::search::Resources;
use crate::store::{self, Store};
pub(crate) use admission::{Client, Submission};
pub(crate) use metrics::Metrics;
use pool::Slots;
pub(crate) use waiting::Batch;
pub(crate) use worker::task_of;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub workers: usize,
    pub move_workers: usize,
    pub memory_mb: usize,
    pub max_queue: i64,
    pub max_time_limit_ms: u64,
    pub lease: Duration,
    pub retention: Option<Duration>,
}

/// Why a request that is right was not carried out.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the queue is full, at {0} jobs")]
    QueueFull(i64),
    #[error("this server's queue holds {0} jobs, so a batch may have no more")]
    BatchTooLarge(i64),
    #[error("every slot for moves is in use")]
    MovesBusy,
    #[error("this Idempotency-Key was used for another request")]
    KeyReused,
    #[error("the search panicked")]
    Panicked,
    #[error(transparent)]
    Store(#[from] store::Error),
}

/// One process's part in the queue.
pub(crate) struct Jobs {
    pub store: Store,
    pub settings: Settings,
    pub metrics: Metrics,
    /// Set when the process is to exit. Waits end, and running jobs are handed back.
    pub shutdown: CancellationToken,
    /// Work that should end before the process does.
    tasks: TaskTracker,
    job_slots: Slots,
    move_slots: Slots,
    instant_slots: Slots,
    /// The queue's depth when last counted, plus what this process has admitted since.
    queued_at_most: AtomicI64,
    last_search_was_quick: AtomicBool,
    unstored: moves::Unstored,
}

impl Jobs {
    pub fn start(store: Store, settings: Settings) -> Arc<Self> {
        let memory = Resources::with_megabytes(settings.memory_mb);
        let jobs = Arc::new(Self {
            store,
            metrics: Metrics::new(),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
            job_slots: Slots::new(settings.workers, &memory),
            move_slots: Slots::new(settings.move_workers, &memory),
            instant_slots: Slots::new(2 * cores(), &memory),
            // Full, so that the first job has it counted.
            queued_at_most: AtomicI64::new(settings.max_queue),
            last_search_was_quick: AtomicBool::new(false),
            unstored: moves::Unstored::default(),
            settings,
        });
        if jobs.settings.workers > 0 {
            jobs.tasks.spawn(Arc::clone(&jobs).claim_jobs());
        }
        housekeeping::start(&jobs);
        jobs
    }

    /// Waits for running jobs to be handed back, and for results to be stored.
    pub async fn drain(&self) {
        self.shutdown.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }

    /// Repeats a write until the database takes it.
    async fn persist<T, F>(&self, write: impl Fn() -> F) -> T
    where
        F: Future<Output = store::Result<T>>,
    {
        loop {
            match write().await {
                Ok(outcome) => return outcome,
                Err(error) => tracing::debug!(%error, "a write will be tried again"),
            }
            tokio::time::sleep(Duration::from_millis(250)).await;
        }
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
