//! A request on its way to a server, and the job that comes back.

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::cli::operate::local::{Local, Work};
use crate::cli::operate::printer::{NoResult, Reply};
use crate::cli::refused::Refused;
use crate::operation::{Draft, Format};

/// A request that this release takes to be right.
pub(super) struct Outgoing {
    pub body: Box<RawValue>,
    pub work: Work,
}

impl Outgoing {
    pub fn read(local: &Local, draft: Draft, format: Format) -> Result<Self> {
        let body = to_raw_value(&draft.fields)?;
        Ok(Self { body, work: local.read(draft, format)? })
    }

    pub fn adopt(self, result: &str, was_stopped: bool) -> Result<Reply> {
        let reply = self.work.adopt(result, was_stopped);
        reply.context("the server's result cannot be read; its release may be newer than this one")
    }
}

#[derive(Deserialize)]
pub(super) struct Job {
    pub id: String,
    status: String,
    result: Option<Box<RawValue>>,
    error: Option<Refused>,
}

impl Job {
    pub fn is_finished(&self) -> bool {
        !matches!(self.status.as_str(), "queued" | "running")
    }

    pub fn reply_to(self, request: Outgoing) -> Result<Reply> {
        match (self.error, self.result) {
            (Some(failure), _) => Err(anyhow!("the job failed on the server: {failure}")),
            (None, Some(result)) => request.adopt(result.get(), self.status != "succeeded"),
            (None, None) => Err(NoResult.into()),
        }
    }
}
