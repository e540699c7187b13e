//! Why a search ended early.

/// Why a search ended before it had its answer. It never means that there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The budget's deadline passed.
    #[error("the search ran out of time")]
    Time,
    /// The search needed more memory than the budget allows, or than a fixed cap of its own, which
    /// its documentation then names.
    #[error("the search ran out of memory")]
    Memory,
    /// [`Budget::stop`](crate::Budget::stop) was called.
    #[error("the search was cancelled")]
    Cancelled,
}
