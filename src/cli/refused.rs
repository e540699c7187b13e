//! A server's refusal, as a command reads it.

use anyhow::Result;
use serde::Deserialize;

use crate::input::Invalid;

/// The server's problem document.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Refused {
    #[serde(rename = "type")]
    kind: String,
    pub status: u16,
    detail: String,
    pub pointer: Option<String>,
    /// For a batch, the problem of each bad item.
    #[serde(default)]
    pub errors: Vec<Refused>,
}

impl Refused {
    pub fn status_of(error: &anyhow::Error) -> Option<u16> {
        error.downcast_ref().map(|refused: &Self| refused.status)
    }

    /// The refusal, if the error is one that another request need not get. Any other is passed on.
    pub fn of_request(error: anyhow::Error) -> Result<Self> {
        match Self::status_of(&error) {
            Some(400 | 413 | 422) => error.downcast(),
            _ => Err(error),
        }
    }

    pub fn is(&self, code: &str) -> bool {
        self.kind.strip_prefix("urn:solvery:") == Some(code)
    }

    /// Which item is at fault, if it is one of a list whose items' pointers start with `list`.
    pub fn index_in(&self, list: &str) -> Option<usize> {
        self.pointer.as_ref()?.strip_prefix(list)?.split('/').next()?.parse().ok()
    }

    /// In the terms of the request that was sent at the pointer `place`.
    pub fn into_fault(self, place: &str) -> Invalid {
        let pointer = self.pointer.as_deref().and_then(|pointer| pointer.strip_prefix(place));
        Invalid::new("refused", self.detail).at(pointer.unwrap_or_default())
    }
}
