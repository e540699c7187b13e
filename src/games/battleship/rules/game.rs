//! The game as its referee sees it: the one model that traces are built by and checked against.

use super::history::target;
use super::{Cell, Cells, Heard, RawShip, Rules, Ship, Shot, by_rows, cells_of};
use crate::input::Fault;

/// How a cell is drawn on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub ship: bool,
    pub struck: bool,
}

impl Mark {
    const LETTERS: [char; 4] = ['.', '#', 'o', 'x'];

    pub fn read(letter: char) -> Option<Self> {
        let index = Self::LETTERS.iter().position(|&known| known == letter)?;
        Some(Self { ship: index % 2 == 1, struck: index >= 2 })
    }

    pub fn letter(self) -> char {
        Self::LETTERS[usize::from(self.ship) + 2 * usize::from(self.struck)]
    }
}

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
    pub fn set_up(rules: &'a Rules, ships: &[RawShip]) -> (Self, Vec<Fault>) {
        let mut faults = Vec::from_iter(check_fleet(rules, ships));
        let mut placed = Vec::new();
        for (index, raw) in ships.iter().enumerate() {
            let ship = raw.on(rules.size());
            let fault = match ship {
                Some(ship) => clash(rules, ship, cells_of(&placed)),
                None => Some(("ship-off-board", "does not lie on the board")),
            };
            faults.extend(fault.map(|(code, what)| {
                let detail = format!("the ship at row {}, column {} {what}", raw.row, raw.column);
                Fault::new(code, detail, format!("/ships/{index}"))
            }));
            placed.extend(ship);
        }
        (Self::new(rules, placed), faults)
    }

    pub fn is_over(&self) -> bool {
        !self.ships.is_empty() && (self.ship_cells - self.struck).is_empty()
    }

    /// Makes a strike that is known to be legal.
    pub fn strike(&mut self, cell: Cell) -> Heard {
        self.struck.insert(cell);
        let heard = Heard::of(self.rules, &self.ships, cell, self.struck);
        self.shots.push(Shot::heard(cell, heard));
        heard
    }

    /// Makes the strike if it is legal, even if its result is wrong. A fault points `at` it.
    pub fn play(&mut self, shot: Shot, at: &str) -> Result<(), Fault> {
        let cell = target(self.rules, self.struck, shot, at)?;
        if self.is_over() {
            let detail = format!("{shot} is struck after the game has ended");
            return Err(Fault::new("shot-after-end", detail, at));
        }
        let heard = self.strike(cell);
        if shot.agrees_with(heard) {
            return Ok(());
        }
        let (truth, claim) = (Shot::heard(cell, heard).result_in_words(), shot.result_in_words());
        Err(Fault::new("wrong-result", format!("{shot} gives {truth}, not {claim}"), at))
    }

    /// Plays the `shots` of a request, and lists their faults.
    pub fn play_all(&mut self, shots: &[Shot]) -> Vec<Fault> {
        let play = |(index, &shot)| self.play(shot, &format!("/shots/{index}")).err();
        shots.iter().enumerate().filter_map(play).collect()
    }

    pub fn board(&self) -> Vec<String> {
        by_rows(self.rules.size(), |cell| {
            Mark { ship: self.ship_cells.contains(cell), struck: self.struck.contains(cell) }
                .letter()
        })
    }
}

fn check_fleet(rules: &Rules, ships: &[RawShip]) -> Option<Fault> {
    let mut lengths: Vec<usize> = ships.iter().map(|ship| ship.length.into()).collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    (lengths != rules.fleet).then(|| {
        let detail = format!("the fleet is {:?}, but the ships are {lengths:?}", rules.fleet);
        Fault::new("wrong-fleet", detail, "/ships")
    })
}

fn clash(rules: &Rules, ship: Ship, taken: Cells) -> Option<(&'static str, &'static str)> {
    if ship.cells().meets(taken) {
        return Some(("ships-overlap", "overlaps another"));
    }
    ship.with_margin(rules.margin()).meets(taken).then_some(("ships-touch", "touches another"))
}
