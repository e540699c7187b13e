//! An operation with its types erased, so that one table can hold them all.

use serde_json::Value;

use super::definition::{Kind, Operation, TextReader, TimeLimit};
use super::schema::Schemas;
use super::task::{self, Task};
use crate::input::Invalid;

/// Takes a request's own fields, and the threads that it asks for.
type Prepare = fn(&Value, usize) -> Result<Box<dyn Task>, Invalid>;

/// A row of a game's table of operations. Most fields are the constants of [`Operation`].
pub(crate) struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub summary: &'static str,
    pub example: &'static str,
    pub time_limit: TimeLimit,
    pub text_reader: Option<TextReader>,
    pub replies_in_text: bool,
    pub answer_field: Option<&'static str>,
    pub answer_is_optional: bool,
    /// A second path, outside `/v1`.
    pub alias: Option<&'static str>,
    pub prepare: Prepare,
    pub schemas: fn() -> Schemas,
}

impl Entry {
    pub const fn of<O: Operation>() -> Self {
        Self {
            name: O::NAME,
            kind: O::KIND,
            summary: O::SUMMARY,
            example: O::EXAMPLE,
            time_limit: O::TIME_LIMIT,
            text_reader: O::TEXT_READER,
            replies_in_text: O::REPLIES_IN_TEXT,
            answer_field: O::ANSWER_FIELD,
            answer_is_optional: O::ANSWER_IS_OPTIONAL,
            alias: None,
            prepare: task::prepare::<O>,
            schemas: Schemas::of::<O>,
        }
    }

    pub const fn also_at(self, path: &'static str) -> Self {
        Self { alias: Some(path), ..self }
    }

    pub fn example_request(&self) -> Value {
        serde_json::from_str(self.example).expect("a test runs it")
    }
}
