//! The lists of ships and shots that `trace` and `verify` take, and the limit on them.

use super::wire::{NotationName, spelling};
use crate::games::battleship::rules::{Letters, RawShip, RawShot, Rules};
use crate::games::battleship::text::{GivenShip, GivenShot, Spelling};
use crate::input::Invalid;

/// The longest list of ships, shots or boards. A game has at most 256 strikes.
pub(super) const LONGEST_LIST: usize = 1000;

pub(super) fn check_length<T>(list: Option<&[T]>, name: &str) -> Result<(), Invalid> {
    if list.is_none_or(|list| list.len() <= LONGEST_LIST) {
        return Ok(());
    }
    let detail = format!("there may be up to {LONGEST_LIST} {name}");
    Err(Invalid::new("too-large", detail).at(format!("/{name}")))
}

/// Each list is there if the request had it.
pub(super) struct Lists {
    pub ships: Option<Vec<RawShip>>,
    pub shots: Option<Vec<RawShot>>,
    pub spelling: Spelling,
}

impl Lists {
    pub fn read(
        rules: &Rules,
        ships: Option<&[GivenShip]>,
        shots: Option<&[GivenShot]>,
        letters: Option<Letters>,
        notation: Option<NotationName>,
    ) -> Result<Self, Invalid> {
        check_length(ships, "ships")?;
        check_length(shots, "shots")?;
        let has_lettered_cell = ships.into_iter().flatten().any(|ship| ship.cell.is_some())
            || shots.into_iter().flatten().any(|shot| shot.cell.is_some());
        let spelling = spelling(letters, notation, has_lettered_cell);
        Ok(Self {
            ships: ships.map(|ships| spelling.ships(ships)).transpose()?,
            shots: shots.map(|shots| spelling.shots(shots, rules.fleet())).transpose()?,
            spelling,
        })
    }
}
