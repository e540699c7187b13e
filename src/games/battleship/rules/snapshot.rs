//! A board as its attacker sees it at one moment, with no record of the order of the shots.

use super::cells::Cells;
use super::rule_set::Rules;
use super::ship::Ship;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub misses: Cells,
    /// With the cells of sunk ships.
    pub hits: Cells,
    pub sunk: Cells,
}

impl Snapshot {
    pub fn struck(&self) -> Cells {
        self.misses | self.hits
    }

    /// Whether a ship here would be marked as sunk just where this board has it so.
    pub(super) fn shows(&self, rules: &Rules, ship: Ship) -> bool {
        let cells = ship.cells();
        let is_sunk = rules.announce_sunk && (cells - self.hits).is_empty();
        cells & self.sunk == if is_sunk { cells } else { Cells::NONE }
    }
}
