//! How a command ends.

use std::process::ExitCode;

/// How a command ended. With many inputs, the worst one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Faulty,
    OutOfTime,
    BadInput,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Answered => 0,
            Exit::Faulty => 1,
            Exit::BadInput => 2,
            Exit::OutOfTime => 3,
        })
    }
}
