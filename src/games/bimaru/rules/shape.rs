//! What one cell shows.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};
use utoipa::ToSchema;

use super::axis::Axis;

/// What a cell shows. `ship` is a ship cell of unknown shape.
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
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BimaruCell)]
#[non_exhaustive]
pub enum Shape {
    /// No ship.
    Water,
    /// A whole ship of length 1.
    Circle,
    /// The top end of a ship that lies down a column.
    Top,
    /// The bottom end of such a ship.
    Bottom,
    /// The left end of a ship that lies across a row.
    Left,
    /// The right end of such a ship.
    Right,
    /// A cell between a ship's ends, whichever way it lies.
    Middle,
    /// Any ship cell. A hint or a mark may say this, but a solution never does.
    Ship,
}

impl Shape {
    /// The name's initial, in lower case.
    pub(crate) fn letter(self) -> char {
        let name: &str = self.into();
        char::from(name.as_bytes()[0])
    }

    /// The shape with this initial, in either case.
    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|shape| shape.letter().eq_ignore_ascii_case(&letter))
    }

    /// Whether a cell that shows `actual` meets this hint.
    pub(crate) fn admits(self, actual: Self) -> bool {
        self == actual || (self == Self::Ship && actual != Self::Water)
    }

    /// For the end of a ship: the axis that it lies along, and the step towards its other cells.
    pub(crate) fn heading(self) -> Option<(Axis, isize)> {
        match self {
            Self::Left => Some((Axis::Across, 1)),
            Self::Right => Some((Axis::Across, -1)),
            Self::Top => Some((Axis::Down, 1)),
            Self::Bottom => Some((Axis::Down, -1)),
            _ => None,
        }
    }
}
