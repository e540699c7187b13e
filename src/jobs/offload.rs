//! Work for a request that is neither queued nor stored, but is too long for an async thread.

use std::time::Duration;

use super::pool::Slot;
use super::refusal::Refusal;
use super::shares::Shares;
use crate::ration::Ration;
use crate::search::{Budget, Resources, cores};

/// Instant operations are bounded by size, so for them this only backs that up.
const TIME_LIMIT: Duration = Duration::from_secs(10);
/// What a search may take on a slot for cheap work.
const CHEAP_SEARCH: Duration = Duration::from_millis(20);
/// Work on this much is done sooner than it could be handed to another thread.
pub(super) const MOST_TINY_BYTES: usize = 16 << 10;
const MOST_CHEAP_BYTES: usize = 128 << 10;

/// Each kind has slots of its own, so that cheap work never waits behind dear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    Cheap,
    Dear,
}

impl Effort {
    /// For work that grows with the bytes that it reads or writes.
    pub fn for_bytes(bytes: usize) -> Self {
        if bytes <= MOST_CHEAP_BYTES { Self::Cheap } else { Self::Dear }
    }
}

/// Its methods take a client's identity, since clients take turns.
pub(crate) struct Offload {
    cheap: Ration,
    dear: Ration,
    searches: Ration,
    resources: Resources,
}

impl Offload {
    pub(super) fn new(shares: &Shares, resources: Resources) -> Self {
        let units = shares.request_units.min(cores().max(2));
        Self {
            cheap: Ration::new(2 * units),
            dear: Ration::new(units),
            searches: Ration::new(1),
            resources,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        client: &str,
        effort: Effort,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let slots = match effort {
            Effort::Cheap => &self.cheap,
            Effort::Dear => &self.dear,
        };
        self.run_on(slots, client, TIME_LIMIT, work).await
    }

    /// For work that grows with so many `bytes`. A few are dealt with here and now.
    pub async fn run_unless_tiny<T: Send + 'static>(
        &self,
        client: &str,
        bytes: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if bytes <= MOST_TINY_BYTES {
            return Ok(work());
        }
        self.run(client, Effort::for_bytes(bytes), |_| work()).await
    }

    /// For work whose length cannot be told beforehand: it is first tried as cheap work. `None`
    /// if it takes too long even so, or if the running jobs leave it too little memory.
    pub async fn search<T: Send + 'static>(
        &self,
        client: &str,
        search: impl Fn(&Budget) -> T + Clone + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        let for_up_to = |length| {
            let search = search.clone();
            move |budget: &Budget| budget.on_trial(length, search)
        };
        let [briefly, in_full] = [CHEAP_SEARCH, TIME_LIMIT].map(for_up_to);
        match self.run_on(&self.cheap, client, TIME_LIMIT, briefly).await? {
            Some(found) => Ok(Some(found)),
            None => self.on_search_slot(client, TIME_LIMIT, in_full).await,
        }
    }

    pub(super) async fn on_search_slot<T: Send + 'static>(
        &self,
        client: &str,
        limit: Duration,
        search: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.run_on(&self.searches, client, limit, search).await
    }

    async fn run_on<T: Send + 'static>(
        &self,
        slots: &Ration,
        client: &str,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = Slot::new(slots.take(client, 1).await, &self.resources);
        slot.start(limit, work).outcome().await.map_err(|_| Refusal::Panicked)
    }
}
