//! The end of a game as results spell it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::yote::rules::{Colour, Outcome, Reason};

/// How a game ended.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteOutcome)]
pub(crate) struct WireOutcome {
    /// `null` for a draw.
    pub winner: Option<Colour>,
    reason: Reason,
}

impl From<Outcome> for WireOutcome {
    fn from(Outcome { winner, reason }: Outcome) -> Self {
        Self { winner, reason }
    }
}

impl From<WireOutcome> for Outcome {
    fn from(WireOutcome { winner, reason }: WireOutcome) -> Self {
        Self { winner, reason }
    }
}

impl Display for WireOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Outcome::from(*self).fmt(f)
    }
}
