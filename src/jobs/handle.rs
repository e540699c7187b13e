//! What the parts of this folder share. Each neighbouring file adds the methods for its own job.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use strum::EnumCount;
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::house::HouseSlots;
use super::metrics::Metrics;
use super::move_slots::MoveSlots;
use super::offload::Offload;
use super::pool::Slots;
use super::queue_limit::QueueLimit;
use super::settings::Settings;
use super::shares::Shares;
use super::unstored::Unstored;
use crate::search::Resources;
use crate::store::{self, Store, Trial};

const RETRY_PAUSE: Duration = Duration::from_millis(250);

/// One process's part in the queue.
pub(crate) struct Jobs {
    pub store: Store,
    pub settings: Settings,
    pub shares: Shares,
    pub metrics: Metrics,
    pub offload: Offload,
    pub house: HouseSlots,
    /// Set when the process is to exit. Waits end, and running jobs are handed back.
    pub shutdown: CancellationToken,
    /// Work that should end before the process does.
    pub(super) tasks: TaskTracker,
    pub(super) job_slots: Slots,
    pub(super) background_turn: Mutex<()>,
    pub(super) move_slots: MoveSlots,
    pub(super) trial_slots: Slots,
    pub(super) queue_limit: QueueLimit,
    pub(super) last_search_was_quick: AtomicBool,
    pub(super) unstored: Unstored,
}

impl Jobs {
    pub(super) fn new(store: Store, settings: Settings) -> Self {
        let shares = Shares::of(&settings);
        let job_resources = Resources::with_bytes(shares.jobs).with_tables(settings.tables.clone());
        let brief_resources = job_resources.setting_aside(shares.each_brief_search);
        Self {
            store,
            shares,
            metrics: Metrics::new(),
            offload: Offload::new(&shares, brief_resources.clone()),
            house: HouseSlots::new(&settings, shares.each_house_move),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
            job_slots: Slots::new(settings.workers, job_resources.setting_aside(shares.each_job)),
            background_turn: Mutex::default(),
            move_slots: MoveSlots::new(&settings, shares.each_move),
            trial_slots: Slots::new(Trial::COUNT, brief_resources),
            queue_limit: QueueLimit::new(settings.max_queue),
            last_search_was_quick: AtomicBool::new(false),
            unstored: Unstored::default(),
            settings,
        }
    }

    /// Repeats a write until the database takes it. `None` if it never will.
    pub(super) async fn persist<T, F>(&self, write: impl Fn() -> F) -> Option<T>
    where
        F: Future<Output = store::Result<T>>,
    {
        loop {
            match write().await {
                Ok(outcome) => return Some(outcome),
                Err(error) if error.is_permanent() => {
                    tracing::error!(%error, "a write is given up");
                    return None;
                }
                Err(error) => tracing::debug!(%error, "a write will be tried again"),
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
    }

    /// In the OpenMetrics text format. The queue's figures are up to a second old.
    pub fn metrics_text(&self) -> String {
        self.metrics.set_slots(&self.job_slots, &self.move_slots, &self.house);
        self.metrics.text()
    }
}
