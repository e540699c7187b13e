//! The four claims that the Spin model made, which go by name.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

/// A built-in claim. The first three are about every penguin at the end of every turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsProperty)]
#[non_exhaustive]
pub enum Property {
    /// A penguin is on the board or stunned, and not both.
    OnBoardXorStunned,
    /// A penguin is stunned exactly when its health is 0 or less.
    StunnedIffNoHealth,
    /// No card is left armed.
    CardsHeldXorUsed,
    /// Every play ends.
    GameEnds,
}

impl Property {
    pub(crate) const ALL: [Self; 4] =
        [Self::OnBoardXorStunned, Self::StunnedIffNoHealth, Self::CardsHeldXorUsed, Self::GameEnds];
}
