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
    /// A `verify` found a fault.
    pub faulty: bool,
    /// What statistics and the leaderboard group this run under.
    pub method: Option<&'static str>,
    /// What the result says but its text leaves out. A command prints it on standard error.
    pub caveat: Option<&'static str>,
}

impl<T> Report<T> {
    pub fn new(output: T, stopped: Option<Stopped>) -> Self {
        Self { output, stopped, ranked: false, faulty: false, method: None, caveat: None }
    }

    pub fn answered(output: T) -> Self {
        Self::new(output, None)
    }

    pub fn ranked_if(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    pub fn faulty_if(self, faulty: bool) -> Self {
        Self { faulty, ..self }
    }

    pub fn with_caveat(self, caveat: Option<&'static str>) -> Self {
        Self { caveat, ..self }
    }

    pub fn by(self, method: &'static str) -> Self {
        Self { method: Some(method), ..self }
    }
}
