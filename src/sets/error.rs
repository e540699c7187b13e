//! Why a request about a set was not carried out.

use crate::input::Invalid;
use crate::jobs::Refusal;
use crate::store;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// It names the kind of thing.
    #[error("there is no such {0}")]
    NotFound(&'static str),
    /// The request is right, but cannot be met as things stand.
    #[error("{detail}")]
    Conflict { code: &'static str, detail: String },
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    pub(super) fn conflict(code: &'static str, detail: impl Into<String>) -> Self {
        Self::Conflict { code, detail: detail.into() }
    }
}
