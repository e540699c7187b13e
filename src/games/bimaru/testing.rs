//! Brute force over small boards, and random puzzles to hold against it.

use std::time::Duration;

use fastrand::Rng;

use crate::games::bimaru::rules::{Axis, Grid, Hint, Puzzle, Setup, Shape, Ship, violations};
use crate::input::Size;
use crate::search::Budget;

const BOARDS: [(usize, usize, &[usize]); 9] = [
    (1, 9, &[3, 2, 1]),
    (8, 1, &[2, 1]),
    (4, 6, &[3, 2, 1]),
    (6, 4, &[4, 1, 1]),
    (5, 5, &[2, 2, 1]),
    (5, 5, &[3, 2, 2, 1, 1]),
    (3, 16, &[8, 2, 1]),
    (16, 2, &[7, 3, 1]),
    (2, 32, &[20, 9]),
];

pub(super) fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

/// Every way to add `fleet` to `ships`, found by trying every cell for every ship.
fn layouts(size: Size, fleet: &[usize], ships: &mut Vec<Ship>, found: &mut Vec<Grid>) {
    let Some((&length, rest)) = fleet.split_first() else {
        return found.push(ships.iter().flat_map(|ship| ship.cells()).collect());
    };
    for (row, column) in Grid::full(size).cells() {
        for direction in Axis::BOTH {
            let ship = Ship { row, column, length, direction };
            let is_clear = |(r, c): (usize, usize)| {
                let mut taken = ships.iter().flat_map(|ship| ship.cells());
                r < size.height
                    && c < size.width
                    && taken.all(|(y, x)| y.abs_diff(r) > 1 || x.abs_diff(c) > 1)
            };
            if ship.cells().all(is_clear) {
                ships.push(ship);
                layouts(size, rest, ships, found);
                ships.pop();
            }
        }
    }
}

/// Puzzles with all their solutions. Clues are missing, and hints are wrong, now and then.
pub(super) fn solved_puzzles(per_board: usize) -> Vec<(Puzzle, Vec<Grid>)> {
    let mut rng = Rng::with_seed(7);
    let mut puzzles = Vec::new();
    for (height, width, fleet) in BOARDS {
        let size = Size { height, width };
        let mut every = Vec::new();
        layouts(size, fleet, &mut Vec::new(), &mut every);
        let every = sorted(every);
        for _ in 0..per_board {
            let puzzle = random_puzzle(size, fleet, &every, &mut rng);
            let meets_clues = |grid: &&Grid| {
                puzzle
                    .given_clues()
                    .all(|(axis, line, clue)| grid[axis][line].count_ones() as usize == clue)
            };
            let solutions = every
                .iter()
                .filter(meets_clues)
                .filter(|grid| violations(&puzzle, grid).is_empty());
            let solutions = solutions.copied().collect();
            puzzles.push((puzzle, solutions));
        }
    }
    puzzles
}

fn random_puzzle(size: Size, fleet: &[usize], every: &[Grid], rng: &mut Rng) -> Puzzle {
    let truth = rng.choice(every).unwrap();
    let mut setup = Setup::solved_by(truth, size, fleet);
    let share_hidden = rng.f32() * rng.f32();
    for clue in setup.rows.iter_mut().chain(&mut setup.columns) {
        clue.take_if(|_| rng.f32() < share_hidden);
    }
    for _ in 0..rng.usize(..4) {
        let source = if rng.f32() < 0.8 { truth } else { rng.choice(every).unwrap() };
        let mut hint = Hint::shown_by(source, (rng.usize(..size.height), rng.usize(..size.width)));
        if hint.shape != Shape::Water && rng.f32() < 0.3 {
            hint.shape = Shape::Ship;
        }
        setup.hints.push(hint);
    }
    Puzzle::from_setup(setup).unwrap()
}

/// In a fixed order, without repeats.
pub(super) fn sorted(mut grids: Vec<Grid>) -> Vec<Grid> {
    grids.sort_by_key(|grid| grid[Axis::Across]);
    grids.dedup();
    grids
}
