//! The fields that belong to a job, whatever its operation.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::fields::{Fields, deserialize};
use crate::input::Invalid;

/// The fields that every job request may carry.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct Options {
    /// How long the search may run, in milliseconds.
    #[schema(minimum = 1)]
    pub time_limit_ms: Option<u64>,
    /// A name to show on the leaderboard.
    #[schema(max_length = 100)]
    pub submitter: Option<String>,
    /// The caller's own text, echoed.
    #[schema(max_length = 1000)]
    pub label: Option<String>,
    /// Whether the job may be ranked. The default is true, but false under an API key.
    pub public: Option<bool>,
}

impl Options {
    const FIELDS: [&str; 4] = ["time_limit_ms", "submitter", "label", "public"];
    pub const DEFAULT_MAX_TIME_LIMIT_MS: u64 = 600_000;

    pub(super) fn take_from(fields: &mut Fields) -> Result<Self, Invalid> {
        let own = Self::FIELDS.iter().filter_map(|name| fields.shift_remove_entry(*name));
        let options: Self = deserialize(&Value::Object(own.collect()))?;
        Self::check_name(options.submitter.as_deref(), "/submitter")?;
        check_line(options.label.as_deref(), 1000, "/label")?;
        Ok(options)
    }

    pub fn check_name(name: Option<&str>, pointer: &str) -> Result<(), Invalid> {
        check_line(name, 100, pointer)
    }
}

fn check_line(text: Option<&str>, longest: usize, pointer: &str) -> Result<(), Invalid> {
    let text = text.unwrap_or_default();
    if text.chars().count() > longest || text.contains(char::is_control) {
        let detail = format!("this takes up to {longest} characters, and no control characters");
        return Err(Invalid::new("invalid-value", detail).at(pointer));
    }
    Ok(())
}
