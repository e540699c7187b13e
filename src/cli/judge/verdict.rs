//! From what a program did to its verdict.

use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

use crate::cli::programs::{Ending, Run};
use crate::input::Fault;
use crate::operation::{Checked, ContestPuzzle, Solvability};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Verdict {
    Correct,
    Wrong,
    Timeout,
    Crash,
    Unknown,
}

/// A run whose output has been checked, and is no longer held.
pub(super) struct CheckedRun {
    pub checked: Checked,
    ending: Ending,
    time: Duration,
}

pub(super) struct Grade {
    pub verdict: Verdict,
    pub time: Duration,
    /// The length of its solution, if it gave a right one.
    pub moves: Option<usize>,
    /// Why it is not correct.
    pub reason: Option<String>,
}

impl CheckedRun {
    pub fn new(Run { ending, output, time }: Run, puzzle: &dyn ContestPuzzle) -> Self {
        let checked = match puzzle.check_output(&output) {
            Ok(Checked::Wrong(faults)) => Checked::Wrong(faults.into_iter().take(1).collect()),
            Ok(checked) => checked,
            Err(refusal) => Checked::Wrong(vec![Fault::new(refusal.code, refusal.detail, "")]),
        };
        Self { checked, ending, time }
    }

    /// `truth` is what is known of the puzzle.
    pub fn grade(self, truth: Option<Solvability>) -> Grade {
        let Self { checked, ending, time } = self;
        let fault = match (checked, truth) {
            (Checked::Solves { moves }, _) => {
                return Grade { verdict: Verdict::Correct, time, moves: Some(moves), reason: None };
            }
            (Checked::ClaimsUnsolvable, Some(Solvability::Unsolvable)) => {
                return Grade { verdict: Verdict::Correct, time, moves: None, reason: None };
            }
            (Checked::ClaimsUnsolvable, None) => {
                let reason = Some("the claim that there is no solution was not settled".into());
                return Grade { verdict: Verdict::Unknown, time, moves: None, reason };
            }
            (Checked::ClaimsUnsolvable, Some(_)) => Some(Checked::REFUTED.into()),
            (Checked::Wrong(mut faults), _) => faults.pop().map(|fault| fault.detail),
        };
        let verdict = match ending {
            Ending::Succeeded | Ending::PrintedTooMuch => Verdict::Wrong,
            Ending::Failed(_) => Verdict::Crash,
            Ending::TimedOut => Verdict::Timeout,
        };
        Grade { verdict, time, moves: None, reason: ending.fault().or(fault) }
    }
}
