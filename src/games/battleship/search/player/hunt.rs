//! Scoring cells by a formula, which suits any rules.
//!
//! The likeliest cell makes the next hit come soonest, but the game ends with the last ship, and
//! that is mostly the shortest. So shots also go where they leave it the fewest places to hide.

use fastrand::Rng;

use crate::games::battleship::rules::{Cell, Cells, History, MAX_CELLS, Ship};
use crate::games::battleship::search::tally::Tally;

/// What finding a new ship is worth beside another hit on a wounded one.
const NEW_SHIP: f64 = 1.5;
/// The bonus on the best lattice, for a shortest ship of two cells and for a longer one.
const ON_LATTICE: [f64; 2] = [0.3, 0.15];
/// The bonus for a placement of the shortest ship that no other good shot would test.
const HARD_TO_REACH: f64 = 1.0;
/// Scores this close are a tie, whatever the rounding.
const TIE: f64 = 1e-9;

type ByCell<T> = [T; MAX_CELLS];

/// `None` only if every cell is struck.
pub(super) fn best_cell(history: &History, chances: &Tally<f64>, rng: &mut Rng) -> Option<Cell> {
    let (wounded, hidden) = chances.split_by(history.hits);
    let wounded = wounded.cover();
    let hidden = worth_of_hunting(hidden);
    let score = |cell: Cell| {
        let wounded = wounded[cell.index()];
        wounded + NEW_SHIP * hidden[cell.index()] * (1.0 - wounded)
    };
    let top = history.unstruck().iter().map(score).fold(f64::MIN, f64::max);
    let best = history.unstruck().iter().filter(|&cell| score(cell) >= top - TIE);
    rng.choice(best.collect::<Vec<_>>())
}

/// For each cell, what a shot does towards finding the ships that have not been hit.
fn worth_of_hunting(hidden: Tally<f64>) -> ByCell<f64> {
    let mut worth = hidden.cover();
    let Some(length) = shortest(&hidden).filter(|&length| length > 1) else { return worth };
    let places = || hidden.ships.iter().filter(|(ship, _)| ship.length == length);
    let crossings = Tally { layouts: 0, ships: places().map(|&(ship, _)| (ship, 1)).collect() };
    let crossings: ByCell<usize> = crossings.cover();
    for &(ship, chance) in places() {
        for cell in ship.cells().iter() {
            worth[cell.index()] += HARD_TO_REACH * chance * remoteness(ship, cell, &crossings);
        }
    }
    let cells = places().fold(Cells::NONE, |cells, (ship, _)| cells | ship.cells());
    for cell in best_lattices(cells, length, &crossings).iter() {
        worth[cell.index()] *= 1.0 + ON_LATTICE[usize::from(length > 2)];
    }
    worth
}

/// The shortest length of which a ship is more likely than not to be hidden.
fn shortest(hidden: &Tally<f64>) -> Option<usize> {
    hidden.ships_by_length().iter().position(|&ships| ships >= 0.5)
}

/// From 0 to 1, how poor a shot the best of a placement's other cells would be.
fn remoteness(ship: Ship, cell: Cell, crossings: &ByCell<usize>) -> f64 {
    let others = ship.cells().iter().filter(|&other| other != cell);
    let best = others.map(|other| crossings[other.index()]).max().unwrap_or(0);
    1.0 - best as f64 / (2 * ship.length) as f64
}

/// Parity: the cells of those lattices that find the ship soonest.
fn best_lattices(cells: Cells, length: usize, crossings: &ByCell<usize>) -> Cells {
    let mut lattices = vec![Cells::NONE; 2 * length];
    for cell in cells.iter() {
        cell.lattices(length).into_iter().for_each(|lattice| lattices[lattice].insert(cell));
    }
    let shots = |lattice: &Cells| {
        let mut found: Vec<usize> = lattice.iter().map(|cell| crossings[cell.index()]).collect();
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.iter().enumerate().map(|(turn, placements)| turn * placements).sum::<usize>()
    };
    let costs: Vec<usize> = lattices.iter().map(shots).collect();
    let best = lattices.iter().zip(&costs).filter(|&(_, cost)| Some(cost) == costs.iter().min());
    best.fold(Cells::NONE, |cells, (&lattice, _)| cells | lattice)
}
