//! What the parts of this folder share. Each neighbouring file adds the methods for its own job.

use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::metrics::Metrics;
use super::pool::Slots;
use super::refusal::Refusal;
use super::settings::{Settings, cores};
use super::unstored::Unstored;
use crate::search::{Budget, Resources};
use crate::store::{self, Store};

/// Instant operations are bounded by size, so this only backs that up.
const INSTANT_LIMIT: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// One process's part in the queue.
pub(crate) struct Jobs {
    pub store: Store,
    pub settings: Settings,
    pub metrics: Metrics,
    /// Set when the process is to exit. Waits end, and running jobs are handed back.
    pub shutdown: CancellationToken,
    /// Work that should end before the process does.
    pub(super) tasks: TaskTracker,
    pub(super) job_slots: Slots,
    pub(super) move_slots: Slots,
    instant_slots: Slots,
    /// The queue's depth when last counted, plus what this process has admitted since.
    pub(super) queued_at_most: AtomicI64,
    pub(super) last_search_was_quick: AtomicBool,
    pub(super) unstored: Unstored,
}

impl Jobs {
    pub(super) fn new(store: Store, settings: Settings) -> Self {
        let resources = Resources::with_megabytes(settings.memory_mb);
        Self {
            store,
            metrics: Metrics::new(),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
            job_slots: Slots::new(settings.workers, &resources),
            move_slots: Slots::new(settings.move_workers, &resources),
            instant_slots: Slots::new(2 * cores(), &resources),
            // Full, so that the first job has it counted.
            queued_at_most: AtomicI64::new(settings.max_queue),
            last_search_was_quick: AtomicBool::new(false),
            unstored: Unstored::default(),
            settings,
        }
    }

    /// Runs work that is neither queued nor stored, but is too long for an async thread.
    pub async fn offload<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut running = self.instant_slots.take().await.start(INSTANT_LIMIT, work);
        running.outcome().await.map_err(|_| Refusal::Panicked)
    }

    /// Repeats a write until the database takes it.
    pub(super) async fn persist<T, F>(&self, write: impl Fn() -> F) -> T
    where
        F: Future<Output = store::Result<T>>,
    {
        loop {
            match write().await {
                Ok(outcome) => return outcome,
                Err(error) => tracing::debug!(%error, "a write will be tried again"),
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }

    /// In the OpenMetrics text format. The queue's figures are up to a second old.
    pub fn metrics_text(&self) -> String {
        self.metrics.set_slots(&self.job_slots, &self.move_slots);
        self.metrics.text()
    }
}
