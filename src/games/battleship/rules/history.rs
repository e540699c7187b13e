//! The shots of a game whose fleet is hidden.

use super::cell::Cell;
use super::cells::Cells;
use super::raw::{RawShot, to_raw};
use super::rule_set::Rules;
use super::ship::Ship;
use super::shot::{Heard, Shot, ShotResult};
use super::violation::{Culprit, Violation};
use crate::input::Invalid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Strike {
    shot: Shot,
    /// Its cell and those struck before it.
    struck: Cells,
}

/// A game as its player knows it: the rules, and the shots so far in their order.
///
/// The shots are on the board, with no cell twice. It may still be that no layout fits them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub(crate) rules: Rules,
    pub(crate) struck: Cells,
    /// Known to be hits, sinkings included.
    pub(crate) hits: Cells,
    /// Known to be misses.
    pub(crate) misses: Cells,
    strikes: Vec<Strike>,
}

impl History {
    /// A game before its first shot.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            struck: Cells::NONE,
            hits: Cells::NONE,
            misses: Cells::NONE,
            strikes: Vec::new(),
        }
    }

    /// A game after these shots.
    ///
    /// # Errors
    ///
    /// If [`record`](Self::record) would refuse one.
    pub fn from_shots(rules: Rules, shots: &[Shot]) -> Result<Self, Invalid> {
        Self::from_raw(rules, &to_raw(shots))
    }

    /// Adds the next shot.
    ///
    /// # Errors
    ///
    /// If the shot is off the board, repeats a cell, lacks its result, or is a sinking that the
    /// rules cannot announce. The history is then left as it was.
    pub fn record(&mut self, shot: Shot) -> Result<(), Invalid> {
        check_result(&self.rules, shot.into())?;
        self.push(shot.into()).map_err(illegal_shot)
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots, oldest first.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = Shot> {
        self.strikes.iter().map(|strike| strike.shot)
    }

    /// Shots that each have a whole result, of a kind that the rules can give.
    pub(crate) fn from_raw(rules: Rules, shots: &[RawShot]) -> Result<Self, Invalid> {
        for (index, &shot) in shots.iter().enumerate() {
            check_result(&rules, shot).map_err(|fault| fault.at(Culprit::Shot(index).pointer()))?;
        }
        Self::of_opening(rules, shots).map_err(illegal_shot)
    }

    /// Shots that may leave their results out.
    pub(crate) fn of_opening(rules: Rules, shots: &[RawShot]) -> Result<Self, Violation> {
        let mut history = Self::new(rules);
        for &shot in shots {
            history.push(shot)?;
        }
        Ok(history)
    }

    fn push(&mut self, raw: RawShot) -> Result<(), Violation> {
        let shot = raw.legal(self.rules.size(), self.struck, Culprit::Shot(self.strikes.len()))?;
        self.struck.insert(shot.cell);
        if shot.claims_a_ship() {
            self.hits.insert(shot.cell);
        } else if shot.result == Some(ShotResult::Miss) {
            self.misses.insert(shot.cell);
        }
        self.strikes.push(Strike { shot, struck: self.struck });
        Ok(())
    }

    pub(crate) fn last_cell(&self) -> Option<Cell> {
        self.strikes.last().map(|strike| strike.shot.cell)
    }

    pub(crate) fn unstruck(&self) -> Cells {
        Cells::board(self.rules.size()) - self.struck
    }

    /// Whether a ship here would have given the results that were heard on and around it.
    ///
    /// What a strike on a ship gives depends on no other ship. So a layout fits the shots exactly
    /// when each of its ships is allowed, and together they cover the hits.
    pub(crate) fn allows(&self, ship: Ship) -> bool {
        let cells = ship.cells();
        if cells.meets(self.misses)
            || self.hits.meets(ship.with_margin(self.rules.margin()) - cells)
        {
            return false;
        }
        let agrees = |strike: &Strike| {
            !cells.contains(strike.shot.cell)
                || strike.shot.agrees_with(Heard::of_hit(&self.rules, ship, strike.struck))
        };
        !cells.meets(self.hits) || self.strikes.iter().all(agrees)
    }
}

fn illegal_shot(violation: Violation) -> Invalid {
    Invalid::new("illegal-shot", violation.to_string()).at(violation.culprit().pointer())
}

fn check_result(rules: &Rules, shot: RawShot) -> Result<(), Invalid> {
    let missing = |detail: &str, field| Err(Invalid::new("missing-field", detail).at(field));
    let illegal = |detail: &str, field| Err(Invalid::new("illegal-shot", detail).at(field));
    match (shot.result, shot.length) {
        (None, _) => missing("a shot needs its result: miss, hit or sunk", "/result"),
        (Some(ShotResult::Sunk), _) if !rules.announce_sunk => {
            illegal("these rules do not announce sinkings, so this is a hit", "/result")
        }
        (Some(ShotResult::Sunk), None) => missing("a sinking needs the ship's length", "/length"),
        (Some(ShotResult::Sunk), Some(length)) if !rules.fleet.contains(&length.into()) => {
            illegal(&format!("the fleet has no ship of length {length}"), "/length")
        }
        (Some(ShotResult::Miss | ShotResult::Hit), Some(_)) => {
            illegal("only a sinking has a length", "/length")
        }
        _ => Ok(()),
    }
}
