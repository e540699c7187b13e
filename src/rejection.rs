//! Why a request about a challenge, a set or the arena was not carried out.

use crate::input::Invalid;
use crate::jobs::Refusal;
use crate::store;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Rejection {
    /// It names the kind of thing.
    #[error("there is no such {0}")]
    NotFound(&'static str),
    /// The request is right, but is not this sender's to make.
    #[error("{detail}")]
    Forbidden { code: &'static str, detail: String },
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

impl Rejection {
    pub fn forbidden(code: &'static str, detail: impl Into<String>) -> Self {
        Self::Forbidden { code, detail: detail.into() }
    }

    pub fn conflict(code: &'static str, detail: impl Into<String>) -> Self {
        Self::Conflict { code, detail: detail.into() }
    }
}
