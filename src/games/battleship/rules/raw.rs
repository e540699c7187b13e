//! Ships and shots that have been read, but may be off any board.

use std::fmt::{self, Display};

use super::cells::Cells;
use super::place::{Notation, Place};
use super::ship::{Direction, Ship};
use super::shot::{Shot, ShotResult};
use super::violation::{Culprit, Violation};
use crate::input::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawShip {
    /// Its top left cell.
    pub place: Place,
    pub length: u8,
    pub direction: Direction,
}

impl RawShip {
    /// `None` unless it has cells, and all of them are on the board.
    pub fn on(self, size: Size) -> Option<Ship> {
        let start = self.place.on(size)?;
        let length = self.length.into();
        let extent = self.direction.extent(length);
        let fits = start.row() + extent.height <= size.height
            && start.column() + extent.width <= size.width;
        (fits && length > 0).then_some(Ship { start, length, direction: self.direction })
    }
}

impl From<Ship> for RawShip {
    fn from(Ship { start, length, direction }: Ship) -> Self {
        Self { place: start.into(), length: length as u8, direction }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawShot {
    pub place: Place,
    pub result: Option<ShotResult>,
    /// Of the ship that was struck.
    pub length: Option<u8>,
}

impl RawShot {
    pub fn written(shot: Shot, notation: Notation) -> Self {
        Self { place: notation.place(shot.cell), ..shot.into() }
    }

    /// `None` off the board.
    pub fn on(self, size: Size) -> Option<Shot> {
        let cell = self.place.on(size)?;
        Some(Shot { cell, result: self.result, length: self.length.map(usize::from) })
    }

    /// The shot, unless it is off the board or its cell is `struck` already.
    pub fn legal(self, size: Size, struck: Cells, culprit: Culprit) -> Result<Shot, Violation> {
        let Some(shot) = self.on(size) else {
            let detail = format!("{} is off the {size} board", self.place);
            return Err(Violation::new("shot-off-board", detail, culprit));
        };
        if struck.contains(shot.cell) {
            let detail = format!("{} has been struck already", self.place);
            return Err(Violation::new("repeated-shot", detail, culprit));
        }
        Ok(shot)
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
        Self { place: cell.into(), result, length }
    }
}

/// As `B7: sunk 3`.
impl Display for RawShot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.result_in_words())
    }
}

/// A list of ships or of shots, in their raw form.
pub(crate) fn to_raw<T: Copy, Raw: From<T>>(list: &[T]) -> Vec<Raw> {
    list.iter().copied().map(Raw::from).collect()
}
