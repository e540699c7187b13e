//! What the ways of answering many requests have in common.

use anyhow::Result;

use super::printer::{Origin, Printer, Reply};
use crate::operation::Draft;

/// A request with the flags in it, or why it could not be read.
pub(super) struct Question {
    pub origin: Origin,
    pub draft: Result<Draft>,
}

/// The outer error ends the command, and the inner one is the request's own.
pub(super) type Outcome = Result<Result<Reply>>;

/// A request that could not be read has that fault as its reply.
pub(super) fn outcome_of<T>(request: Result<T>, answer: impl FnOnce(T) -> Outcome) -> Outcome {
    match request {
        Ok(request) => answer(request),
        Err(fault) => Ok(Err(fault)),
    }
}

/// Prints a reply for each question, in the order asked. An error ends the whole command.
pub(super) trait Answerer {
    /// It may return before the reply is printed.
    fn ask(&mut self, question: Question, printer: &mut Printer) -> Result<()>;

    fn finish(&mut self, printer: &mut Printer) -> Result<()>;
}
