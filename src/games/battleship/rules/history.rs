//! The shots of a game whose fleet is hidden.

use super::cell::Cell;
use super::cells::Cells;
use super::raw::{RawShot, to_raw};
use super::rule_set::Rules;
use super::ship::Ship;
use super::shot::{Heard, Shot, ShotResult};
use super::snapshot::Snapshot;
use super::violation::{Culprit, Violation};
use crate::input::Invalid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Strike {
    shot: Shot,
    /// Its cell and those struck before it.
    struck: Cells,
}

/// A game as its player knows it: the rules, and the shots so far in their order. It may start
/// from a board that has been struck already, in an order that is not known.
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
    /// The board before the first of the strikes.
    pub(crate) start: Snapshot,
    strikes: Vec<Strike>,
}

impl History {
    /// A game before its first shot.
    pub fn new(rules: Rules) -> Self {
        Self::starting_from(rules, Snapshot::default())
    }

    pub(crate) fn starting_from(rules: Rules, start: Snapshot) -> Self {
        let Snapshot { hits, misses, .. } = start;
        Self { rules, struck: start.struck(), hits, misses, start, strikes: Vec::new() }
    }

    /// A game after these shots.
    ///
    /// # Errors
    ///
    /// If [`record`](Self::record) would refuse one.
    pub fn from_shots(rules: Rules, shots: &[Shot]) -> Result<Self, Invalid> {
        Self::new(rules).followed_by(&to_raw(shots))
    }

    /// Adds the next shot.
    ///
    /// # Errors
    ///
    /// If the shot is off the board, repeats a cell, lacks its result, names a length that the
    /// fleet lacks, or is a sinking that the rules cannot announce. The history is then left as
    /// it was.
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

    /// Adds shots that each have a result, of a kind that the rules can give.
    pub(crate) fn followed_by(mut self, shots: &[RawShot]) -> Result<Self, Invalid> {
        for (index, &shot) in shots.iter().enumerate() {
            let pointer = || Culprit::Shot(index).pointer();
            check_result(&self.rules, shot).map_err(|fault| fault.at(pointer()))?;
            self.push(shot).map_err(illegal_shot)?;
        }
        Ok(self)
    }

    /// The game as it stood after so many of its shots.
    pub(crate) fn cut_to(&self, shots: usize) -> Self {
        let mut history = Self::starting_from(self.rules.clone(), self.start);
        self.shots().take(shots).for_each(|shot| history.push_legal(shot));
        history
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
        self.push_legal(shot);
        Ok(())
    }

    /// For a shot that is known to be on the board, and at a new cell.
    pub(crate) fn push_legal(&mut self, shot: Shot) {
        self.struck.insert(shot.cell);
        if shot.claims_a_ship() {
            self.hits.insert(shot.cell);
        } else if shot.result == Some(ShotResult::Miss) {
            self.misses.insert(shot.cell);
        }
        self.strikes.push(Strike { shot, struck: self.struck });
    }

    pub(crate) fn last_cell(&self) -> Option<Cell> {
        self.strikes.last().map(|strike| strike.shot.cell)
    }

    /// The board now. Only the sunk ships that it started with are marked as such.
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { misses: self.misses, hits: self.hits, sunk: self.start.sunk }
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
        let agrees = |&Strike { shot, struck }: &Strike| {
            !cells.contains(shot.cell)
                || shot.agrees_with(Heard::of_hit(&self.rules, ship, struck), Some(ship))
        };
        !cells.meets(self.hits)
            || (self.start.shows(&self.rules, ship) && self.strikes.iter().all(agrees))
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
        (Some(ShotResult::Miss), Some(_)) => illegal("a miss strikes no ship", "/length"),
        (_, Some(length)) if !rules.fleet.contains(&length.into()) => {
            illegal(&format!("the fleet has no ship of length {length}"), "/length")
        }
        _ => Ok(()),
    }
}
