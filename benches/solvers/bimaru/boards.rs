//! Puzzles to measure.

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::Reply;

use super::peer::LIMIT;
use crate::support::call;

pub const GRADES: [&str; 3] = ["easy", "medium", "hard"];

pub fn generate(difficulty: &str, seed: usize) -> Reply {
    call("bimaru", "generate", json!({ "difficulty": difficulty, "seed": seed }), LIMIT)
}

/// The `puzzle` of each line of the JSON Lines file that `PUZZLES` names, or else the default.
pub fn puzzles(default: impl Iterator<Item = Value>) -> Vec<Value> {
    let Ok(path) = std::env::var("PUZZLES") else { return default.collect() };
    let text = std::fs::read_to_string(path).expect("PUZZLES names a file");
    text.lines()
        .map(|line| serde_json::from_str::<Value>(line).expect("a line is JSON")["puzzle"].take())
        .collect()
}

/// Ships of each length up to `longest`, one more of each shorter length.
pub fn staircase(longest: usize) -> Vec<usize> {
    (1..=longest).rev().flat_map(|length| [length].repeat(longest + 1 - length)).collect()
}

/// The cells of a fleet that is placed at random.
pub fn layout(side: usize, fleet: &[usize], rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut cells: Vec<(usize, usize)> = Vec::new();
    for &length in fleet {
        let random_ship = |_| {
            let line = rng.usize(..side);
            let start = rng.usize(..=side - length);
            let across = rng.bool();
            (start..start + length)
                .map(|place| if across { (line, place) } else { (place, line) })
                .collect::<Vec<_>>()
        };
        let is_clear = |cell: &(usize, usize)| {
            cells.iter().all(|other| other.0.abs_diff(cell.0) > 1 || other.1.abs_diff(cell.1) > 1)
        };
        match (0..10_000).map(random_ship).find(|ship| ship.iter().all(is_clear)) {
            Some(ship) => cells.extend(ship),
            None => return layout(side, fleet, rng),
        }
    }
    cells
}

pub fn with_clues(side: usize, fleet: &[usize], cells: &[(usize, usize)]) -> Value {
    let clues = |line_of: fn(&(usize, usize)) -> usize| {
        (0..side)
            .map(|line| cells.iter().filter(|cell| line_of(cell) == line).count())
            .collect::<Vec<_>>()
    };
    json!({ "rows": clues(|cell| cell.0), "columns": clues(|cell| cell.1), "fleet": fleet, "hints": [] })
}

/// The clues of a random layout of a [`staircase`].
pub fn without_hints(side: usize, longest: usize, rng: &mut Rng) -> Value {
    let fleet = staircase(longest);
    with_clues(side, &fleet, &layout(side, &fleet, rng))
}
