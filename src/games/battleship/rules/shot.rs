//! Shots, and what the player hears of them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Cell, Cells, Rules, Ship};

/// What the player hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heard {
    Miss,
    Hit,
    Sunk(usize),
}

impl Heard {
    /// The result of a strike on `ship`; `struck` includes that strike.
    pub fn of_hit(rules: &Rules, ship: Ship, struck: Cells) -> Self {
        let sunk = rules.announce_sunk && (ship.cells() - struck).is_empty();
        if sunk { Self::Sunk(ship.length) } else { Self::Hit }
    }

    /// The result of the strike at `cell`, which `struck` includes.
    pub fn of(rules: &Rules, ships: &[Ship], cell: Cell, struck: Cells) -> Self {
        let ship = ships.iter().find(|ship| ship.cells().contains(cell));
        ship.map_or(Self::Miss, |&ship| Self::of_hit(rules, ship, struck))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipShotResult)]
pub(crate) enum ShotResult {
    Miss,
    Hit,
    Sunk,
}

/// A strike, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipShot)]
pub(crate) struct Shot {
    pub row: i32,
    pub column: i32,
    /// `analyze` and `move` need it; `trace` and `verify` work it out where it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<ShotResult>,
    /// With `sunk`, the length of the ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u8>,
}

impl Shot {
    pub fn at(cell: Cell) -> Self {
        Self { row: cell.row() as i32, column: cell.column() as i32, result: None, length: None }
    }

    pub fn heard(cell: Cell, heard: Heard) -> Self {
        let (result, length) = match heard {
            Heard::Miss => (ShotResult::Miss, None),
            Heard::Hit => (ShotResult::Hit, None),
            Heard::Sunk(length) => (ShotResult::Sunk, Some(length as u8)),
        };
        Self { result: Some(result), length, ..Self::at(cell) }
    }

    /// Whether all that this shot says of its result is true of `heard`.
    pub fn agrees_with(self, heard: Heard) -> bool {
        let truth = Self::heard(Cell::new(0, 0), heard);
        self.result.is_none_or(|result| truth.result == Some(result))
            && self.length.is_none_or(|length| truth.length == Some(length))
    }

    pub fn claims_a_ship(self) -> bool {
        !self.agrees_with(Heard::Miss)
    }

    /// As in the text format: `miss`, `hit` or `sunk 3`.
    pub fn result_in_words(self) -> String {
        let result = self.result.map(|result| format!("{result:?}").to_lowercase());
        let words = result.into_iter().chain(self.length.map(|length| length.to_string()));
        words.collect::<Vec<_>>().join(" ")
    }
}

impl Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
