//! The counts that exploring gives.

use crate::search::Stopped;

/// Exact counts of the distinct states at the end of a turn, facings left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(super) by_turn: Vec<u128>,
    pub(super) states: u128,
    pub(super) complete: bool,
    pub(super) stopped: Option<Stopped>,
}

impl Census {
    pub(super) const EMPTY: Self =
        Self { by_turn: Vec::new(), states: 0, complete: false, stopped: None };

    /// The states within 1 turn, within 2, and so on, up to the last turn that added any. It is
    /// empty if only the total was asked for.
    pub fn by_turn(&self) -> &[u128] {
        &self.by_turn
    }

    /// The states within all the turns that were finished.
    pub fn states(&self) -> u128 {
        self.states
    }

    /// It is proved that no reachable state is left uncounted.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Why the count ended before it was complete or had reached its last turn, if it did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}
