//! The grades of puzzles.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantNames};
use utoipa::ToSchema;

/// The hardest rule that a puzzle needs: counting and touching for `easy`, where the ships fit
/// for `medium`, a trial for `hard`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BimaruDifficulty)]
#[non_exhaustive]
pub enum Difficulty {
    /// Rules that look at one cell or one line are enough.
    Easy,
    /// It takes asking where the ships that are left can go.
    #[default]
    Medium,
    /// It takes supposing a cell, and following that to a contradiction.
    Hard,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}
