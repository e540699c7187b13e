//! The server's replies, as far as `compete` reads them.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::input::Fault;

#[derive(Deserialize)]
pub(super) struct Attempt {
    pub id: String,
    pub set: String,
    pub submitter: Option<String>,
    pub finished: bool,
    pub puzzles: Vec<Box<RawValue>>,
}

/// What an attempt and an entry of a ranking share.
#[derive(Deserialize, PartialEq)]
pub(super) struct Score {
    pub solved: usize,
    pub wrong: usize,
    pub moves: usize,
    pub elapsed_ms: f64,
}

#[derive(Deserialize)]
pub(super) struct Graded {
    pub verdicts: Vec<Verdict>,
}

#[derive(Deserialize)]
pub(super) struct Verdict {
    pub index: usize,
    pub problems: Vec<Fault>,
}

#[derive(Deserialize)]
pub(super) struct Ranking {
    pub entries: Vec<Entry>,
}

#[derive(Deserialize)]
pub(super) struct Entry {
    /// `None` for the server's own solver.
    pub rank: Option<usize>,
    pub submitter: Option<String>,
    #[serde(flatten)]
    pub score: Score,
}
