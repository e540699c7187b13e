//! The slots on which the arena's own players think. They are apart from those for jobs and for
//! moves, so none of the three can keep another waiting.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::pool::Slots;
use super::refusal::Refusal;
use super::settings::Settings;
use crate::search::{Budget, Resources};

/// For one move, and for all the moves that wait for one slot together.
const LONGEST_THOUGHT: Duration = Duration::from_secs(1);

pub(crate) struct HouseSlots {
    slots: Slots,
    /// The moves that have a slot or wait for one.
    in_hand: AtomicUsize,
}

impl HouseSlots {
    /// A move cannot wait for memory, so each has `bytes` to itself and borrows nothing.
    pub(super) fn new(settings: &Settings, bytes: usize) -> Self {
        let resources = Resources::with_bytes(0).with_tables(settings.tables.clone());
        let slots = Slots::new(settings.house_workers, resources.setting_aside(bytes));
        Self { slots, in_hand: AtomicUsize::new(0) }
    }

    /// The more moves wait, the less time each gets, so that the last is not left waiting long.
    pub async fn think<T: Send + 'static>(
        &self,
        search: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _counted = Counted::among(&self.in_hand);
        let slot = self.slots.take().await;
        let for_each_slot = self.in_hand().div_ceil(self.slots.count());
        let limit = LONGEST_THOUGHT.div_f64(for_each_slot as f64);
        slot.start(limit, search).outcome().await.map_err(|_| Refusal::Panicked)
    }

    pub(super) fn busy(&self) -> usize {
        self.slots.busy()
    }

    pub(super) fn in_hand(&self) -> usize {
        self.in_hand.load(Relaxed)
    }
}

struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn among(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
