//! Shots, and what the player hears of them.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::cell::Cell;
use super::cells::Cells;
use super::rule_set::Rules;
use super::ship::{Ship, ship_on};

/// The true and whole result of a strike.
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
        ship_on(ships, cell).map_or(Self::Miss, |ship| Self::of_hit(rules, ship, struck))
    }
}

/// What a shot is said to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BattleshipShotResult)]
#[non_exhaustive]
pub enum ShotResult {
    /// It struck water.
    Miss,
    /// It struck a ship. Where sinkings are announced, that ship is still afloat.
    Hit,
    /// It struck the last cell of a ship, under rules that announce this.
    Sunk,
}

/// A strike, and what is said to have come of it. As text it is like `4 5 miss`, `B7 hit` or
/// `4 6 sunk 2`. A hit and a sinking may each be with or without the length of their ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    pub(super) cell: Cell,
    pub(super) result: Option<ShotResult>,
    pub(super) length: Option<usize>,
}

impl Shot {
    /// A strike whose result is left for a referee to work out.
    pub fn at(cell: Cell) -> Self {
        Self { cell, result: None, length: None }
    }

    /// A strike on water.
    pub fn miss(cell: Cell) -> Self {
        Self { cell, result: Some(ShotResult::Miss), length: None }
    }

    /// A strike on a ship, with no sinking announced.
    pub fn hit(cell: Cell) -> Self {
        Self { cell, result: Some(ShotResult::Hit), length: None }
    }

    /// A strike that sank a ship of this length.
    pub fn sunk(cell: Cell, length: usize) -> Self {
        Self { cell, result: Some(ShotResult::Sunk), length: Some(length) }
    }

    /// The cell that is struck.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The result, if it is given.
    pub fn result(self) -> Option<ShotResult> {
        self.result
    }

    /// The length of the ship, if it is given.
    pub fn length(self) -> Option<usize> {
        self.length
    }

    pub(crate) fn heard(cell: Cell, heard: Heard) -> Self {
        match heard {
            Heard::Miss => Self::miss(cell),
            Heard::Hit => Self::hit(cell),
            Heard::Sunk(length) => Self::sunk(cell, length),
        }
    }

    /// Whether all that this shot says is true of a strike that gave `heard`, on `ship` if on any.
    pub(crate) fn agrees_with(self, heard: Heard, ship: Option<Ship>) -> bool {
        let truth = Self::heard(self.cell, heard);
        self.result.is_none_or(|result| truth.result == Some(result))
            && self.length.is_none_or(|length| ship.is_some_and(|ship| ship.length == length))
    }

    pub(crate) fn claims_a_ship(self) -> bool {
        !self.agrees_with(Heard::Miss, None)
    }
}
