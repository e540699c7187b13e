//! How a game ended.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::colour::Colour;

/// Why a game ended. Only a match or the arena has a `move_limit`, and only the arena `time` and
/// `resignation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteReason)]
#[non_exhaustive]
pub enum Reason {
    /// A player has no stones left.
    AllCaptured,
    /// Both players have so few stones that the rules call it a draw.
    FewStones,
    /// Too many plies have passed with no drop or capture.
    QuietLimit,
    /// The player to move has no move.
    Blocked,
    /// The game reached 20,000 plies.
    MoveLimit,
    /// The loser's clock ran out.
    Time,
    /// The loser gave up.
    Resignation,
}

/// How a game ended. It prints as a phrase, such as `a draw: too few stones are left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Colour>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) const AT_MOVE_LIMIT: Self = Self { winner: None, reason: Reason::MoveLimit };
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            Reason::AllCaptured => "every stone of one side is captured",
            Reason::FewStones => "too few stones are left",
            Reason::QuietLimit => "the quiet limit is reached",
            Reason::Blocked => "the player to move is blocked",
            Reason::MoveLimit => "the move limit is reached",
            Reason::Time => "the loser ran out of time",
            Reason::Resignation => "the loser resigned",
        };
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: {reason}"),
            None => write!(f, "a draw: {reason}"),
        }
    }
}
