//! What a process lends to its searches.

use std::sync::Arc;

use super::memory::{Account, MEGABYTE, MemoryPool};
use super::tables::Tables;

/// The means that outlive any one search. Clones share them.
///
/// A search reaches these only through its budget, so a new kind of resource is a field here and
/// changes no search's signature.
#[derive(Clone, Debug)]
pub(crate) struct Resources {
    memory: Arc<MemoryPool>,
    set_aside: usize,
    pub(super) tables: Option<Tables>,
}

impl Resources {
    pub const DEFAULT_MEGABYTES: usize = 2048;

    pub fn with_megabytes(megabytes: usize) -> Self {
        Self::with_bytes(megabytes.saturating_mul(MEGABYTE))
    }

    /// Memory that searches share, any one of which may use it all.
    pub fn with_bytes(bytes: usize) -> Self {
        Self { memory: MemoryPool::of_bytes(bytes), set_aside: 0, tables: None }
    }

    pub fn with_tables(self, tables: Option<Tables>) -> Self {
        Self { tables, ..self }
    }

    /// The same, but each search also has `bytes` of its own, which no other can take.
    pub fn setting_aside(&self, bytes: usize) -> Self {
        Self { set_aside: bytes, ..self.clone() }
    }

    pub(super) fn open_account(&self) -> Arc<Account> {
        self.memory.open(self.set_aside)
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
