//! The one trait that a game implements to get a route, a command and a place in the queue.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use super::Invalid;
use crate::search::Budget;

/// The refusal of text by an operation that has no text format.
pub(crate) const JSON_ONLY: &str = "json-only";

/// The fields of a request, as JSON.
pub(crate) type Fields = serde_json::Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Rules only: answered at once and not stored.
    Instant,
    /// A search, queued and stored.
    Job,
    /// A search that a bot waits for: it skips the queue, and is stored afterwards.
    Move,
}

/// The limit of a request that names none.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TimeLimit {
    Of(Duration),
    Maximum,
}

/// One thing that a game can do, at `POST /v1/{GAME}/{NAME}` and as `solvery GAME NAME`.
pub(crate) trait Operation: 'static {
    const GAME: &'static str;
    const NAME: &'static str;
    const KIND: Kind;
    /// One line, for `--help` and the OpenAPI document.
    const SUMMARY: &'static str;
    /// A request that works, as JSON. A test runs it.
    const EXAMPLE: &'static str;
    const TIME_LIMIT: TimeLimit = TimeLimit::Of(Duration::from_millis(match Self::KIND {
        Kind::Move => 500,
        Kind::Instant | Kind::Job => 10_000,
    }));
    /// The reply is always [`write_text`](Self::write_text), never JSON.
    const REPLIES_IN_TEXT: bool = false;
    /// The field that takes the second file's text in `solvery GAME verify PUZZLE ANSWER`.
    const ANSWER_FIELD: Option<&'static str> = None;

    /// The request as sent, less the fields that every job has. It denies unknown fields, and
    /// its scalars become flags and query parameters.
    type Request: DeserializeOwned + ToSchema;
    /// The request once it is known to be right.
    type Input: Send + Sync;
    type Output: Serialize + DeserializeOwned + ToSchema;

    /// Turns a text body, or a `puzzle` that is a string, into fields of the request.
    fn read_text(_text: &str) -> Result<Fields, Invalid> {
        let detail = format!("{} {} reads JSON only, which starts with {{", Self::GAME, Self::NAME);
        Err(Invalid { code: JSON_ONLY, ..Invalid::text(1, detail) })
    }

    /// Quick and bounded: it runs before the job is accepted, with no budget.
    fn validate(request: Self::Request) -> Result<Self::Input, Invalid>;

    /// The puzzle or position that the request is about, if any.
    fn instance(_input: &Self::Input) -> Option<Instance> {
        None
    }

    /// The board's size, for statistics.
    fn size(input: &Self::Input) -> Size;

    /// Returns within 50 ms of the budget's end, with whatever is known by then.
    fn run(input: &Self::Input, budget: &Budget) -> Report<Self::Output>;

    /// As [`run`](Self::run), for the command line, where an instant operation may search.
    fn run_offline(input: &Self::Input, budget: &Budget) -> Report<Self::Output> {
        Self::run(input, budget)
    }

    /// The result for people, every line ending in a newline.
    fn write_text(input: &Self::Input, output: &Self::Output) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub height: usize,
    pub width: usize,
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

/// A puzzle or position as JSON, in the one spelling that all its forms share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance(pub String);

impl Instance {
    /// Instances are stored under a hash of this JSON, so its shape must never change.
    pub fn of(canonical: &impl Serialize) -> Self {
        Self(serde_json::to_string(canonical).expect("a puzzle is plain data"))
    }
}

/// A result, and what the service needs to know about it.
#[derive(Debug)]
pub(crate) struct Report<T> {
    pub output: T,
    /// The question was answered. Otherwise the job has timed out.
    pub answered: bool,
    /// The work was finished, so its time may go on the leaderboard.
    pub ranked: bool,
    /// A `verify` found a fault.
    pub faulty: bool,
    /// What statistics and the leaderboard group this run under.
    pub method: Option<&'static str>,
}

impl<T> Report<T> {
    pub fn new(output: T, answered: bool) -> Self {
        Self { output, answered, ranked: false, faulty: false, method: None }
    }

    pub fn answered(output: T) -> Self {
        Self::new(output, true)
    }

    pub fn ranked_if(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    pub fn faulty_if(self, faulty: bool) -> Self {
        Self { faulty, ..self }
    }

    pub fn by(self, method: &'static str) -> Self {
        Self { method: Some(method), ..self }
    }
}
