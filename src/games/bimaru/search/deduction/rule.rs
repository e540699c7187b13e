//! The rules' names, and the grade and the effort that each stands for.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::difficulty::Difficulty;

/// The rules, from the simplest up.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BimaruRule)]
#[non_exhaustive]
pub enum Rule {
    /// Water lies at the corners of ship cells, and on the closed sides of hints.
    WaterRoundShips,
    /// A line has all its ship cells, so the rest is water.
    FullLine,
    /// A line needs every cell that is left.
    JustEnoughRoom,
    /// An end goes on into its ship, and a middle that is blocked one way goes the other.
    ShipGoesOn,
    /// Cells that no unfinished ship can cover are water.
    FinishedLength,
    /// A length has just as many places as ships left.
    OnlyPlace,
    /// Cells come out the same in every placement of a length, or of the ship over a cell.
    SharedCells,
    /// Supposing a cell leads to a contradiction.
    Trial,
}

impl Rule {
    pub(crate) fn difficulty(self) -> Difficulty {
        match self {
            Self::WaterRoundShips | Self::FullLine | Self::JustEnoughRoom | Self::ShipGoesOn => {
                Difficulty::Easy
            }
            Self::FinishedLength | Self::OnlyPlace | Self::SharedCells => Difficulty::Medium,
            Self::Trial => Difficulty::Hard,
        }
    }

    /// What a step adds to a puzzle's score. A trial adds the points of its chain too.
    pub(super) fn points(self) -> u32 {
        match self {
            Self::WaterRoundShips | Self::FullLine | Self::JustEnoughRoom | Self::ShipGoesOn => 1,
            Self::FinishedLength => 5,
            Self::OnlyPlace => 8,
            Self::SharedCells => 10,
            Self::Trial => 25,
        }
    }
}
