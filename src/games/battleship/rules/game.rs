//! The game as its referee sees it: the one model that traces are built by and checked against.

use super::cell::Cell;
use super::cells::Cells;
use super::raw::{RawShip, RawShot};
use super::rule_set::Rules;
use super::ship::{Ship, cells_of, ship_on};
use super::shot::{Heard, Shot};
use super::snapshot::Snapshot;
use super::violation::{Culprit, Violation};

#[derive(Clone, Debug)]
pub(crate) struct Game<'a> {
    pub rules: &'a Rules,
    pub ships: Vec<Ship>,
    pub ship_cells: Cells,
    pub struck: Cells,
    /// The legal strikes so far, with their true results.
    pub shots: Vec<Shot>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, ships: Vec<Ship>) -> Self {
        Self { rules, ship_cells: cells_of(&ships), ships, struck: Cells::NONE, shots: Vec::new() }
    }

    /// The game with those of the ships that are on the board, and what is wrong with the layout.
    pub fn set_up(rules: &'a Rules, ships: &[RawShip]) -> (Self, Vec<Violation>) {
        let mut violations = Vec::from_iter(check_fleet(rules, ships));
        let mut game = Self::new(rules, Vec::new());
        for (index, raw) in ships.iter().enumerate() {
            let mut blame = |code, what| {
                let detail = format!("the ship at {} {what}", raw.place);
                violations.push(Violation::new(code, detail, Culprit::Ship(index)));
            };
            let Some(ship) = raw.on(rules.size()) else {
                blame("ship-off-board", "does not lie on the board");
                continue;
            };
            if ship.cells().meets(game.ship_cells) {
                blame("ships-overlap", "overlaps another");
            } else if ship.with_margin(rules.margin()).meets(game.ship_cells) {
                blame("ships-touch", "touches another");
            }
            game.ships.push(ship);
            game.ship_cells = game.ship_cells | ship.cells();
        }
        (game, violations)
    }

    pub fn is_over(&self) -> bool {
        !self.ships.is_empty() && (self.ship_cells - self.struck).is_empty()
    }

    /// What the attacker has been shown, if the defender points out each ship that sinks.
    pub fn snapshot(&self) -> Snapshot {
        let is_sunk = |ship: &Ship| Heard::of_hit(self.rules, *ship, self.struck) != Heard::Hit;
        let sunk: Vec<Ship> = self.ships.iter().copied().filter(is_sunk).collect();
        Snapshot {
            misses: self.struck - self.ship_cells,
            hits: self.struck & self.ship_cells,
            sunk: cells_of(&sunk),
        }
    }

    /// Makes a strike that is known to be legal.
    pub fn strike(&mut self, cell: Cell) -> Heard {
        self.struck.insert(cell);
        let heard = Heard::of(self.rules, &self.ships, cell, self.struck);
        self.shots.push(Shot::heard(cell, heard));
        heard
    }

    /// Makes the strike if it is legal, even if its result is wrong.
    pub fn play(&mut self, raw: RawShot, culprit: Culprit) -> Result<(), Violation> {
        let shot = raw.legal(self.rules.size(), self.struck, culprit)?;
        let place = raw.place;
        if self.is_over() {
            let detail = format!("{place} is struck after the game has ended");
            return Err(Violation::new("shot-after-end", detail, culprit));
        }
        let heard = self.strike(shot.cell);
        let ship = ship_on(&self.ships, shot.cell);
        if shot.agrees_with(heard, ship) {
            return Ok(());
        }
        let mut truth = Shot::heard(shot.cell, heard);
        if shot.length.is_some() {
            truth.length = ship.map(Ship::length);
        }
        let truth = RawShot::from(truth).result_in_words();
        let detail = format!("{place} gives {truth}, not {}", raw.result_in_words());
        Err(Violation::new("wrong-result", detail, culprit))
    }

    /// Plays every shot that is legal, and lists what is wrong.
    pub fn play_all(&mut self, shots: &[RawShot]) -> Vec<Violation> {
        let play = |(index, &shot)| self.play(shot, Culprit::Shot(index)).err();
        shots.iter().enumerate().filter_map(play).collect()
    }
}

fn check_fleet(rules: &Rules, ships: &[RawShip]) -> Option<Violation> {
    let mut lengths: Vec<usize> = ships.iter().map(|ship| ship.length.into()).collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    (lengths != rules.fleet).then(|| {
        let detail = format!("the fleet is {:?}, but the ships are {lengths:?}", rules.fleet);
        Violation::new("wrong-fleet", detail, Culprit::Ships)
    })
}
