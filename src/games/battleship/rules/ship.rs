//! A ship in its place.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Cell, Cells};
use crate::input::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipDirection)]
pub(crate) enum Direction {
    Across,
    Down,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The rows and columns that a ship takes up.
    #[inline]
    pub fn extent(self, length: usize) -> Size {
        match self {
            Self::Across => Size { height: 1, width: length },
            Self::Down => Size { height: length, width: 1 },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ship {
    /// Its top left cell.
    pub start: Cell,
    pub length: usize,
    pub direction: Direction,
}

impl Ship {
    /// A ship of one cell, which stands for that cell in [`clashing_starts`](Self::clashing_starts).
    pub fn dot(start: Cell) -> Self {
        Self { start, length: 1, direction: Direction::Across }
    }

    #[inline]
    pub fn cells(self) -> Cells {
        self.with_margin(0)
    }

    /// Its cells, and those up to `margin` away.
    #[inline]
    pub fn with_margin(self, margin: usize) -> Cells {
        self.clashing_starts(Size { height: 1, width: 1 }, margin)
    }

    /// The starts from which a ship of the extent `other` comes within `margin` of this one.
    #[inline]
    pub fn clashing_starts(self, other: Size, margin: usize) -> Cells {
        let own = self.direction.extent(self.length);
        let span = |start: usize, own: usize, other: usize| {
            (start + 1).saturating_sub(other + margin)..start + own + margin
        };
        Cells::rectangle(
            span(self.start.row(), own.height, other.height),
            span(self.start.column(), own.width, other.width),
        )
    }
}

/// The cells that ships take up.
pub(crate) fn cells_of(ships: &[Ship]) -> Cells {
    ships.iter().fold(Cells::NONE, |cells, ship| cells | ship.cells())
}

/// A ship, by its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipShip)]
pub(crate) struct RawShip {
    pub row: i32,
    pub column: i32,
    pub length: u8,
    pub direction: Direction,
}

impl RawShip {
    /// `None` unless it has cells, and all of them are on the board.
    pub fn on(self, size: Size) -> Option<Ship> {
        let (start, length) = (Cell::on(size, self.row, self.column)?, self.length.into());
        let extent = self.direction.extent(length);
        let fits = start.row() + extent.height <= size.height
            && start.column() + extent.width <= size.width;
        (fits && length > 0).then_some(Ship { start, length, direction: self.direction })
    }
}

impl From<Ship> for RawShip {
    fn from(Ship { start, length, direction }: Ship) -> Self {
        let (row, column) = (start.row() as i32, start.column() as i32);
        Self { row, column, length: length as u8, direction }
    }
}
