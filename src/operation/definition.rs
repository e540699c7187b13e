//! The one trait that a game implements to get a route, a command and a place in the queue.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::fields::Fields;
use super::report::Report;
use crate::input::{Invalid, Notes, Reading, Size};
use crate::search::Budget;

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

/// The requests that a text holds. They are fields, since a job is stored and echoed as JSON.
pub(crate) type Readings<'a> = Box<dyn Iterator<Item = Reading<Fields>> + 'a>;

pub(crate) type TextReader = fn(&str) -> Readings<'_>;

/// One thing that a game can do, at `POST /v1/GAME/NAME` and as `solvery GAME NAME`.
pub(crate) trait Operation: 'static {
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
    /// Without one, the operation reads JSON only.
    const TEXT_READER: Option<TextReader> = None;
    /// The reply is always [`write_text`](Self::write_text), never JSON.
    const REPLIES_IN_TEXT: bool = false;
    /// The field that takes the second file's text in `solvery GAME verify PUZZLE ANSWER`.
    const ANSWER_FIELD: Option<&'static str> = None;
    /// A puzzle alone is a whole request, so a second file that holds puzzles is no answer.
    const ANSWER_IS_OPTIONAL: bool = false;

    /// The request as sent, less the fields that every job has. It denies unknown fields, and
    /// its scalars become flags and query parameters.
    type Request: DeserializeOwned + ToSchema;
    /// The request once it is known to be right.
    type Input: Send + Sync;
    type Output: Serialize + DeserializeOwned + ToSchema;

    /// Quick and bounded: it runs before the job is accepted, with no budget.
    fn validate(request: Self::Request) -> Result<Self::Input, Invalid>;

    /// The puzzle or position that the request is about, if any.
    fn instance(_input: &Self::Input) -> Option<Instance> {
        None
    }

    /// What was skipped in a text that [`validate`](Self::validate) read, such as an answer's title.
    fn notes(_input: &Self::Input) -> Notes {
        Notes::default()
    }

    /// The board's size, for statistics.
    fn size(input: &Self::Input) -> Size;

    /// For an instant operation: at least the length of its reply, if that can pass 64 KB. Room is
    /// set aside for the reply before the work starts, and long work waits apart from short.
    fn reply_bytes(_input: &Self::Input) -> usize {
        0
    }

    /// Whether its search gains from more than one thread. If not, it is given only one.
    fn can_use_threads(_input: &Self::Input) -> bool {
        false
    }

    /// Returns within 50 ms of the budget's end, with whatever is known by then.
    fn run(input: &Self::Input, budget: &Budget) -> Report<Self::Output>;

    /// Finishes a result on the command line, where an instant operation may search.
    fn settle(_input: &Self::Input, output: Self::Output, _: &Budget) -> Report<Self::Output> {
        Report::answered(output)
    }

    /// Whether a `verify` found a fault, which a command's exit status says.
    fn is_faulty(_output: &Self::Output) -> bool {
        false
    }

    /// What the result says but its text leaves out. A command prints it on standard error.
    fn caveat(_output: &Self::Output, _was_stopped: bool) -> Option<&'static str> {
        None
    }

    /// The result for people, every line ending in a newline.
    fn write_text(input: &Self::Input, output: &Self::Output) -> String;

    /// As [`write_text`](Self::write_text). A result that is itself text need not be copied.
    fn into_text(input: &Self::Input, output: Self::Output) -> String {
        Self::write_text(input, &output)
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
