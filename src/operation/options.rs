//! The fields that belong to a job, whatever its operation.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;

use super::fields::Fields;
use crate::input::{Invalid, deserialize, text, within};
use crate::search::Budget;

/// The fields that every job request may carry.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct Options {
    /// How long the search may run, in milliseconds.
    #[schema(minimum = 1)]
    pub time_limit_ms: Option<u64>,
    /// The most threads that the search may use, if it can use several and they are free. The
    /// default is 1, and only such a run is ranked or repeated by its seed.
    #[schema(minimum = 1, maximum = 256)]
    pub threads: Option<usize>,
    /// A name to show on the leaderboard.
    #[schema(max_length = 100)]
    pub submitter: Option<String>,
    /// The caller's own text, echoed.
    #[schema(max_length = 1000)]
    pub label: Option<String>,
    /// Whether the job may be ranked. The default is true, but false under an API key.
    pub public: Option<bool>,
    /// A URL that gets a signed POST when the job ends. The operator must have listed its host.
    #[schema(max_length = 2000)]
    pub webhook: Option<String>,
}

impl Options {
    const FIELDS: [&str; 6] =
        ["time_limit_ms", "threads", "submitter", "label", "public", "webhook"];
    pub const DEFAULT_MAX_TIME_LIMIT_MS: u64 = 600_000;

    pub fn has(field: &str) -> bool {
        Self::FIELDS.contains(&field)
    }

    /// Whether a field of this name changes nothing unless the request goes to a server.
    pub fn is_for_servers(field: &str) -> bool {
        Self::has(field) && !["time_limit_ms", "threads"].contains(&field)
    }

    pub(super) fn take_from(fields: &mut Fields) -> Result<Self, Invalid> {
        let own = Self::FIELDS.iter().filter_map(|name| fields.shift_remove_entry(*name));
        let mut options: Self = deserialize(&Value::Object(own.collect()))?;
        within(options.threads.unwrap_or(1), 1..=Budget::MOST_THREADS, "/threads")?;
        options.submitter = Self::read_name(options.submitter.as_deref(), "/submitter")?;
        check_line(options.label.as_deref(), 1000, "/label")?;
        Ok(options)
    }

    /// A submitter's name, trimmed and in NFC, so that names that look alike are one. A blank name
    /// is none.
    pub fn read_name(written: Option<&str>, pointer: &str) -> Result<Option<String>, Invalid> {
        const LONGEST: usize = 100;
        // NFC joins at most four characters into one, so a huge name need not be normalised whole.
        let start = text::trim(written.unwrap_or_default()).chars().take(4 * LONGEST + 1);
        let name: String = start.nfc().collect();
        check_line(Some(&name), LONGEST, pointer)?;
        Ok(Some(name).filter(|name| !name.is_empty()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_measured_once_it_is_trimmed_and_normalised() {
        let read = |name: &str| Options::read_name(Some(name), "");
        let in_four_parts = "\u{3b1}\u{313}\u{300}\u{345}";
        let longest = format!(" {}\r\n", in_four_parts.repeat(100));
        assert_eq!(read(&longest), Ok(Some("\u{1f82}".repeat(100))));
        assert!(read(&in_four_parts.repeat(101)).is_err() && read("a\nb").is_err());
        assert_eq!(read(" \u{a0}\t"), Ok(None));
    }
}
