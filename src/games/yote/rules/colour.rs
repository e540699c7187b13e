//! The two sides.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A player's stones. O moves first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, strum::Display,
)]
#[schema(as = YoteColour)]
pub enum Colour {
    /// The first player.
    #[serde(alias = "o")]
    O,
    /// The second player.
    #[serde(alias = "x")]
    X,
}

impl Colour {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::O => Self::X,
            Self::X => Self::O,
        }
    }
}
