//! A validated request.

use std::time::Duration;

use serde_json::Value;

use super::definition::{Kind, TimeLimit};
use super::fields::Fields;
use super::game::Endpoint;
use super::options::Options;
use super::task::Task;
use crate::input::{Invalid, Notes, within};

/// A request whose text has been read, but which is not yet known to be right.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub fields: Fields,
    /// What was skipped in the text.
    pub notes: Notes,
}

impl From<Fields> for Draft {
    fn from(fields: Fields) -> Self {
        Self { fields, notes: Notes::default() }
    }
}

/// A request that can be run.
pub(crate) struct Request {
    pub options: Options,
    pub task: Box<dyn Task>,
    /// What was skipped in any of its texts.
    pub notes: Vec<String>,
    default_limit: TimeLimit,
}

impl Request {
    pub fn new(Endpoint { operation, .. }: Endpoint, draft: Draft) -> Result<Self, Invalid> {
        let Draft { mut fields, mut notes } = draft;
        let options = match operation.kind {
            Kind::Instant => Options::default(),
            Kind::Job | Kind::Move => Options::take_from(&mut fields)?,
        };
        let task = (operation.prepare)(&Value::Object(fields), options.threads.unwrap_or(1));
        let task = task.map_err(|fault| notes.locate(fault))?;
        notes.append(task.notes());
        let notes = notes.into_sentences();
        Ok(Self { options, task, notes, default_limit: operation.time_limit })
    }

    pub fn time_limit(&self, max_ms: u64) -> Result<Duration, Invalid> {
        let maximum = Duration::from_millis(max_ms);
        Ok(match (self.options.time_limit_ms, self.default_limit) {
            (Some(ms), _) => Duration::from_millis(within(ms, 1..=max_ms, "/time_limit_ms")?),
            (None, TimeLimit::Of(limit)) => limit.min(maximum),
            (None, TimeLimit::Maximum) => maximum,
        })
    }
}
