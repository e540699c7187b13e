//! What a process lends to all its searches.

use super::memory::MemoryPool;

/// The means that outlive any one search. Clones share them.
///
/// A search reaches these only through its budget, so a new kind of resource, such as spare
/// threads or a folder of tables, is a field here and changes no search's signature.
#[derive(Clone, Debug)]
pub(crate) struct Resources {
    pub(super) memory: MemoryPool,
}

impl Resources {
    pub const DEFAULT_MEGABYTES: usize = 2048;

    pub fn with_megabytes(megabytes: usize) -> Self {
        Self { memory: MemoryPool::of_megabytes(megabytes) }
    }
}
