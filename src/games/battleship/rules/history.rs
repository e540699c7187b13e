//! The shots of a game whose fleet is hidden.

use super::{Cell, Cells, Heard, Rules, Ship, Shot, ShotResult};
use crate::input::{Fault, Invalid};

#[derive(Clone, Copy, Debug)]
struct Strike {
    cell: Cell,
    shot: Shot,
    /// This cell and those struck before it.
    struck: Cells,
}

/// Shots that are on the board, with no cell twice.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub rules: Rules,
    pub struck: Cells,
    /// Known to be hits, sinkings included.
    pub hits: Cells,
    /// Known to be misses.
    pub misses: Cells,
    strikes: Vec<Strike>,
}

/// The cell that a shot strikes, unless it is off the board or struck already.
pub(super) fn target(rules: &Rules, struck: Cells, shot: Shot, at: &str) -> Result<Cell, Fault> {
    let size = rules.size();
    match Cell::on(size, shot.row, shot.column) {
        None => Err(Fault::new("shot-off-board", format!("{shot} is off the {size} board"), at)),
        Some(cell) if struck.contains(cell) => {
            Err(Fault::new("repeated-shot", format!("{shot} has been struck already"), at))
        }
        Some(cell) => Ok(cell),
    }
}

impl History {
    /// Shots that may leave their results out.
    pub fn of_opening(rules: Rules, shots: &[Shot]) -> Result<Self, Fault> {
        let none = Cells::NONE;
        let mut history = Self { rules, struck: none, hits: none, misses: none, strikes: vec![] };
        for &shot in shots {
            let index = history.strikes.len();
            let cell = target(&history.rules, history.struck, shot, "")
                .map_err(|fault| Fault { pointer: format!("/shots/{index}"), ..fault })?;
            history.push(cell, shot);
        }
        Ok(history)
    }

    /// Shots that each have a whole result, of a kind that the rules can give.
    pub fn new(rules: Rules, shots: &[Shot]) -> Result<Self, Invalid> {
        for (index, &shot) in shots.iter().enumerate() {
            check_result(&rules, shot).map_err(|fault| fault.at(format!("/shots/{index}")))?;
        }
        Self::of_opening(rules, shots)
            .map_err(|fault| Invalid::new("illegal-shot", fault.detail).at(fault.pointer))
    }

    fn push(&mut self, cell: Cell, shot: Shot) {
        self.struck.insert(cell);
        if shot.claims_a_ship() {
            self.hits.insert(cell);
        } else if shot.result == Some(ShotResult::Miss) {
            self.misses.insert(cell);
        }
        self.strikes.push(Strike { cell, shot, struck: self.struck });
    }

    pub fn shots(&self) -> impl Iterator<Item = Shot> {
        self.strikes.iter().map(|strike| strike.shot)
    }

    pub fn last_cell(&self) -> Option<Cell> {
        self.strikes.last().map(|strike| strike.cell)
    }

    pub fn unstruck(&self) -> Cells {
        Cells::board(self.rules.size()) - self.struck
    }

    /// Whether a ship here would have given the results that were heard on and around it.
    ///
    /// What a strike on a ship gives depends on no other ship. So a layout fits the shots exactly
    /// when each of its ships is allowed, and together they cover the hits.
    pub fn allows(&self, ship: Ship) -> bool {
        let cells = ship.cells();
        if cells.meets(self.misses)
            || self.hits.meets(ship.with_margin(self.rules.margin()) - cells)
        {
            return false;
        }
        let agrees = |strike: &Strike| {
            !cells.contains(strike.cell)
                || strike.shot.agrees_with(Heard::of_hit(&self.rules, ship, strike.struck))
        };
        !cells.meets(self.hits) || self.strikes.iter().all(agrees)
    }
}

fn check_result(rules: &Rules, shot: Shot) -> Result<(), Invalid> {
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
