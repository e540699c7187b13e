//! Random small games, and brute force that shares none of the solvers' reasoning.

use std::time::Duration;

use fastrand::Rng;

use crate::games::battleship::rules::{
    Cell, Cells, Direction, Game, History, RawShip, Rules, Ship, Shot, verify,
};
use crate::search::Budget;

pub fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

pub fn rules(height: usize, width: usize, fleet: &[usize]) -> Rules {
    Rules { height, width, fleet: fleet.to_vec(), touching: true, announce_sunk: true }
}

/// Rules that some layout fits, under any switches.
pub fn random_rules(rng: &mut Rng, most_cells: usize, most_ships: usize) -> Rules {
    loop {
        let height = rng.usize(1..=most_cells / 2);
        let width = rng.usize(1..=(most_cells / height).min(16));
        let mut fleet: Vec<usize> =
            (0..rng.usize(1..=most_ships)).map(|_| rng.usize(1..=4)).collect();
        fleet.sort_unstable_by(|a, b| b.cmp(a));
        let rules = Rules { height, width, fleet, touching: rng.bool(), announce_sunk: rng.bool() };
        if rules.ship_cells() <= height * width && !every_layout(&rules).is_empty() {
            return rules;
        }
    }
}

pub fn every_layout(rules: &Rules) -> Vec<Vec<Ship>> {
    let mut layouts = vec![Vec::new()];
    for &length in &rules.fleet {
        let places = placements(rules, length);
        let extend = |layout: &Vec<Ship>| {
            let twin = places.iter().position(|ship| Some(ship) == layout.last());
            let later = &places[twin.map_or(0, |index| index + 1)..];
            let clear =
                later.iter().filter(|&&new| layout.iter().all(|&old| apart(rules, old, new)));
            clear.map(|&ship| [&layout[..], &[ship]].concat()).collect::<Vec<_>>()
        };
        layouts = layouts.iter().flat_map(extend).collect();
    }
    layouts
}

fn placements(rules: &Rules, length: usize) -> Vec<Ship> {
    let directions = &Direction::BOTH[..length.min(2)];
    let from = |start| directions.iter().map(move |&direction| Ship { start, length, direction });
    let ships = Cells::board(rules.size()).iter().flat_map(from);
    ships.filter_map(|ship| RawShip::from(ship).on(rules.size())).collect()
}

fn apart(rules: &Rules, one: Ship, other: Ship) -> bool {
    let distance =
        |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
    one.cells().iter().all(|a| other.cells().iter().all(|b| distance(a, b) > rules.margin()))
}

/// Random strikes on a layout, at most to the end of the game.
pub fn random_shots(rng: &mut Rng, rules: &Rules, ships: &[Ship]) -> Vec<Shot> {
    let mut cells: Vec<Cell> = Cells::board(rules.size()).iter().collect();
    rng.shuffle(&mut cells);
    let mut game = Game::new(rules, ships.to_vec());
    for &cell in &cells[..rng.usize(..=cells.len()).min(rng.usize(..=cells.len()))] {
        if !game.is_over() {
            game.strike(cell);
        }
    }
    game.shots
}

/// A game in progress, and the layouts in which its shots replay without a fault.
pub fn random_game(rng: &mut Rng, rules: Rules) -> (History, Vec<Vec<Ship>>) {
    let mut layouts = every_layout(&rules);
    let truth = rng.choice(&layouts).unwrap();
    let shots = random_shots(rng, &rules, truth);
    layouts.retain(|ships| verify(&rules, ships, &shots).violations().is_empty());
    (History::from_shots(rules, &shots).unwrap(), layouts)
}
