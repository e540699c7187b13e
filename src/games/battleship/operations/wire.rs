//! Ships and shots as replies give them, and the choice of how cells are written.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::battleship::rules::{Direction, Letters, Place, RawShot, Ship, Shot, ShotResult};
use crate::games::battleship::text::{Spelling, labelled};

/// How a text reply writes its cells: as "row 1, column 6", or as B7 with labelled edges. The
/// default is letters if the request has any, or sets `letters`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipNotation)]
pub(super) enum NotationName {
    Numbers,
    Letters,
}

/// From a request's `letters` and `notation`, and whether any of its cells is like `B7`.
pub(super) fn spelling(
    letters: Option<Letters>,
    notation: Option<NotationName>,
    has_lettered_cell: bool,
) -> Spelling {
    let is_lettered = match notation {
        Some(name) => name == NotationName::Letters,
        None => has_lettered_cell || letters.is_some(),
    };
    Spelling { letters: letters.unwrap_or_default(), is_lettered }
}

/// A board in a text reply. Only one in letters has labels.
pub(super) fn board_text(rows: &[String], spelling: Spelling) -> String {
    let lines = if spelling.is_lettered { &labelled(rows, spelling.notation()) } else { rows };
    lines.join("\n") + "\n"
}

/// A ship, by its top left cell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BattleshipShip)]
pub(super) struct WireShip {
    row: i32,
    column: i32,
    length: u8,
    direction: Direction,
}

impl WireShip {
    pub fn list(ships: &[Ship]) -> Vec<Self> {
        let wire = |ship: &Ship| {
            let Place { row, column, .. } = ship.start.into();
            Self { row, column, length: ship.length as u8, direction: ship.direction }
        };
        ships.iter().map(wire).collect()
    }

    pub fn text(&self, spelling: Spelling) -> String {
        let place = Place { row: self.row, column: self.column, notation: spelling.notation() };
        format!("{place}: {} {}", self.length, self.direction)
    }
}

/// A strike, and what came of it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BattleshipShot)]
pub(super) struct WireShot {
    row: i32,
    column: i32,
    /// The same cell as a letter and a number from 1, such as B7.
    #[serde(default)]
    cell: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<ShotResult>,
    /// With `sunk`, the length of the ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u8>,
}

impl WireShot {
    pub fn list(shots: &[Shot], spelling: Spelling) -> Vec<Self> {
        let wire = |&shot: &Shot| {
            let RawShot { place: Place { row, column, .. }, result, length } = shot.into();
            Self { row, column, cell: spelling.name(shot.cell()), result, length }
        };
        shots.iter().map(wire).collect()
    }

    pub fn text(&self, spelling: Spelling) -> String {
        let place = Place { row: self.row, column: self.column, notation: spelling.notation() };
        RawShot { place, result: self.result, length: self.length }.to_string()
    }
}
