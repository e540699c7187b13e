//! Sending answers while the program works on, so that no run waits for a verdict.

use std::sync::mpsc::Receiver;

use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::json;

use super::replies::Graded;
use crate::cli::client::Client;
use crate::cli::progress::Bar;
use crate::cli::refused::Refused;
use crate::cli::remarks::tell;
use crate::search::MEGABYTE;

/// A request takes no more answers once it has this much, which is far below any limit on a body.
const FULL_REQUEST_BYTES: usize = MEGABYTE / 4;

#[derive(Serialize)]
pub(super) struct Answer {
    pub index: usize,
    pub output: String,
}

pub(super) struct Courier<'a> {
    pub client: &'a Client,
    /// Where the attempt takes its answers.
    pub path: String,
    pub answers: Mutex<Receiver<Answer>>,
    pub bar: &'a Bar,
}

impl Courier<'_> {
    /// Ends when no more answers can come. Several threads may share the work.
    pub fn deliver_all(&self) -> Result<()> {
        while let Some(answers) = self.next_request() {
            self.deliver(&answers)?;
        }
        Ok(())
    }

    /// The next answer, with any that are waiting behind it.
    fn next_request(&self) -> Option<Vec<Answer>> {
        let waiting = self.answers.lock();
        let first = waiting.recv().ok()?;
        let mut bytes = first.output.len();
        let mut answers = vec![first];
        while bytes < FULL_REQUEST_BYTES
            && let Ok(answer) = waiting.try_recv()
        {
            bytes += answer.output.len();
            answers.push(answer);
        }
        Some(answers)
    }

    fn deliver(&self, answers: &[Answer]) -> Result<()> {
        let refused = match self.client.post(&self.path, &json!({ "answers": answers }), None) {
            Ok(Graded { verdicts }) => {
                for verdict in verdicts {
                    if let Some(fault) = verdict.problems.first() {
                        tell_of(self.bar, verdict.index, &format!("wrong: {}", fault.detail));
                    }
                }
                return Ok(());
            }
            Err(error) => error.downcast::<Refused>()?,
        };
        match answers {
            _ if !matches!(refused.status, 413 | 422) => return Err(refused.into()),
            // One output that is too large must not cost the others.
            [_, _, ..] if !refused.is("attempt-expired") => {
                return answers.chunks(1).try_for_each(|answer| self.deliver(answer));
            }
            _ => {}
        }
        for answer in answers {
            tell_of(self.bar, answer.index, &format!("not counted: {refused}"));
        }
        Ok(())
    }
}

pub(super) fn tell_of(bar: &Bar, index: usize, sentence: &str) {
    bar.suspend(|| tell(&format!("puzzle {index}"), sentence));
}
