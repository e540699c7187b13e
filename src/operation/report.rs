//! What an operation gives back.

use crate::search::Stopped;

/// A result, and what the service needs to know about it.
#[derive(Debug)]
pub(crate) struct Report<T> {
    pub output: T,
    /// Why the question was left unanswered, if it was. The job has then timed out.
    pub stopped: Option<Stopped>,
    /// The work was finished, so its time may go on the leaderboard.
    pub ranked: bool,
    /// What statistics and the leaderboard group this run under.
    pub method: Option<&'static str>,
}

impl<T> Report<T> {
    pub fn new(output: T, stopped: Option<Stopped>) -> Self {
        Self { output, stopped, ranked: false, method: None }
    }

    pub fn answered(output: T) -> Self {
        Self::new(output, None)
    }

    pub fn ranked_if(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    pub fn by(self, method: &'static str) -> Self {
        Self { method: Some(method), ..self }
    }
}
