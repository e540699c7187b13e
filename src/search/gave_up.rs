//! The end of a method that has limits of its own, beside the budget.

use super::stopped::Stopped;

/// Why a method has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GaveUp {
    /// The problem is past the method's own limits, whatever the budget.
    TooLarge,
    Stopped(Stopped),
}

impl GaveUp {
    /// The budget's part in it, if it had any.
    pub fn stopped(self) -> Option<Stopped> {
        match self {
            Self::TooLarge => None,
            Self::Stopped(stopped) => Some(stopped),
        }
    }
}

impl From<Stopped> for GaveUp {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}
