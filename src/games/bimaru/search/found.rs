//! What the complete searches give back.

use crate::games::bimaru::rules::Grid;
use crate::search::Stopped;

/// A grid in a list, and the solution that is made of it.
pub(super) const BYTES_PER_GRID: usize = 2 * size_of::<Grid>();

/// What one step of a search came to.
#[expect(clippy::large_enum_variant, reason = "counting would allocate for every solution")]
pub(super) enum Progress {
    Searching,
    Found(Grid),
    /// Every solution has been found.
    Exhausted,
}

/// Why a search is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// There is no other solution.
    Exhausted,
    /// It has as many solutions as were wanted.
    Enough,
    /// It has done all the work that its caller allowed, though the budget may have more.
    AllowanceSpent,
    Stopped(Stopped),
}

impl From<Stopped> for End {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

#[derive(Debug)]
pub(super) struct Found {
    pub grids: Vec<Grid>,
    pub end: End,
    pub nodes: u64,
}

impl Found {
    /// For a puzzle that is refuted before any search.
    pub fn refuted() -> Self {
        Self { grids: Vec::new(), end: End::Exhausted, nodes: 0 }
    }

    pub fn is_exhaustive(&self) -> bool {
        self.end == End::Exhausted
    }

    pub fn stopped(&self) -> Option<Stopped> {
        match self.end {
            End::Stopped(stopped) => Some(stopped),
            End::Exhausted | End::Enough | End::AllowanceSpent => None,
        }
    }
}
