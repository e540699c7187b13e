//! A ship in its place.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::cell::{Cell, MAX_SIDE};
use super::cells::Cells;
use crate::input::{Invalid, Size, within};

/// The way that a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BattleshipDirection)]
pub enum Direction {
    /// To the right.
    Across,
    /// Towards the bottom.
    Down,
}

impl Direction {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// From the index of one of a ship's cells to that of the next.
    #[inline]
    pub(crate) fn step(self) -> usize {
        match self {
            Self::Across => 1,
            Self::Down => MAX_SIDE,
        }
    }

    /// The rows and columns that a ship takes up.
    #[inline]
    pub(crate) fn extent(self, length: usize) -> Size {
        match self {
            Self::Across => Size { height: 1, width: length },
            Self::Down => Size { height: length, width: 1 },
        }
    }
}

/// A ship in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ship {
    pub(crate) start: Cell,
    pub(crate) length: usize,
    pub(crate) direction: Direction,
}

impl Ship {
    /// A ship by its top left cell. Whether it lies on the board is checked with its layout.
    ///
    /// # Errors
    ///
    /// If the length is not from 1 to 16.
    pub fn new(start: Cell, length: usize, direction: Direction) -> Result<Self, Invalid> {
        within(length, 1..=MAX_SIDE, "/length")?;
        Ok(Self { start, length, direction })
    }

    /// Its top left cell.
    pub fn start(self) -> Cell {
        self.start
    }

    /// How many cells it covers.
    pub fn length(self) -> usize {
        self.length
    }

    /// The way that it runs from its start.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// A ship of one cell, which stands for that cell in [`Self::clashing_starts`].
    pub(crate) fn dot(start: Cell) -> Self {
        Self { start, length: 1, direction: Direction::Across }
    }

    #[inline]
    pub(crate) fn cells(self) -> Cells {
        self.with_margin(0)
    }

    /// Its cells, and those up to `margin` away.
    #[inline]
    pub(crate) fn with_margin(self, margin: usize) -> Cells {
        self.clashing_starts(Size { height: 1, width: 1 }, margin)
    }

    /// The starts from which a ship of the extent `other` comes within `margin` of this one.
    #[inline]
    pub(crate) fn clashing_starts(self, other: Size, margin: usize) -> Cells {
        let (rows, columns) = self.clashing_ranges(other, margin);
        Cells::rectangle(rows, columns)
    }

    /// The rows and the columns of those starts, which may run past the board's far edges.
    #[inline]
    pub(crate) fn clashing_ranges(
        self,
        other: Size,
        margin: usize,
    ) -> (Range<usize>, Range<usize>) {
        let own = self.direction.extent(self.length);
        let span = |start: usize, own: usize, other: usize| {
            (start + 1).saturating_sub(other + margin)..start + own + margin
        };
        (
            span(self.start.row(), own.height, other.height),
            span(self.start.column(), own.width, other.width),
        )
    }

    /// The index of each of its cells, from its start.
    #[inline]
    pub(crate) fn indexes(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |nth| self.start.index() + nth * self.direction.step())
    }
}

/// The cells that ships take up.
pub(crate) fn cells_of(ships: &[Ship]) -> Cells {
    ships.iter().fold(Cells::NONE, |cells, ship| cells | ship.cells())
}

pub(crate) fn ship_on(ships: &[Ship], cell: Cell) -> Option<Ship> {
    ships.iter().copied().find(|ship| ship.cells().contains(cell))
}

/// The order in which a layout is given: the longest first, and then as they are read.
pub(crate) fn sort_ships(ships: &mut [Ship]) {
    ships.sort_by_key(|ship| (std::cmp::Reverse(ship.length), ship.start));
}
