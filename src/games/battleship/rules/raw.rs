//! Ships and shots as they are given, which may be off any board.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cell::Cell;
use super::cells::Cells;
use super::ship::{Direction, Ship};
use super::shot::{Shot, ShotResult};
use super::violation::{Culprit, Violation};
use crate::input::Size;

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
        let start = Cell::on(size, self.row, self.column)?;
        let length = self.length.into();
        let extent = self.direction.extent(length);
        let fits = start.row() + extent.height <= size.height
            && start.column() + extent.width <= size.width;
        (fits && length > 0).then_some(Ship { start, length, direction: self.direction })
    }
}

impl From<Ship> for RawShip {
    fn from(Ship { start, length, direction }: Ship) -> Self {
        let row = start.row() as i32;
        let column = start.column() as i32;
        Self { row, column, length: length as u8, direction }
    }
}

/// A strike, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipShot)]
pub(crate) struct RawShot {
    pub row: i32,
    pub column: i32,
    /// `analyze` and `move` need it; `trace` and `verify` work it out where it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<ShotResult>,
    /// With `sunk`, the length of the ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u8>,
}

impl RawShot {
    /// `None` off the board.
    pub fn on(self, size: Size) -> Option<Shot> {
        let cell = Cell::on(size, self.row, self.column)?;
        Some(Shot { cell, result: self.result, length: self.length.map(usize::from) })
    }

    /// The shot, unless it is off the board or its cell is `struck` already.
    pub(super) fn legal(
        self,
        size: Size,
        struck: Cells,
        culprit: Culprit,
    ) -> Result<Shot, Violation> {
        let Some(shot) = self.on(size) else {
            let detail = format!("{} is off the {size} board", self.place());
            return Err(Violation::new("shot-off-board", detail, culprit));
        };
        if struck.contains(shot.cell) {
            let detail = format!("{} has been struck already", self.place());
            return Err(Violation::new("repeated-shot", detail, culprit));
        }
        Ok(shot)
    }

    /// Where it is, in words.
    pub fn place(self) -> String {
        format!("row {}, column {}", self.row, self.column)
    }

    /// As in the text format: `miss`, `hit` or `sunk 3`.
    pub fn result_in_words(self) -> String {
        let mut words = Vec::new();
        words.extend(self.result.map(|result| result.to_string()));
        words.extend(self.length.map(|length| length.to_string()));
        words.join(" ")
    }
}

impl From<Shot> for RawShot {
    fn from(Shot { cell, result, length }: Shot) -> Self {
        // No ship has the largest length either, so a length past it is still refused.
        let length = length.map(|length| u8::try_from(length).unwrap_or(u8::MAX));
        Self { row: cell.row() as i32, column: cell.column() as i32, result, length }
    }
}

/// A list of ships or of shots, in their raw form.
pub(crate) fn to_raw<T: Copy, Raw: From<T>>(list: &[T]) -> Vec<Raw> {
    list.iter().copied().map(Raw::from).collect()
}
