//! Brute force over small boards, and random puzzles to hold against it.

use std::time::Duration;

use fastrand::Rng;

use crate::games::bimaru::rules::{
    Axis, Grid, Hint, Number, Puzzle, Setup, Shape, Ship, Variants, violations,
};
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

fn every_layout(size: Size, fleet: &[usize]) -> Vec<Grid> {
    let mut every = Vec::new();
    layouts(size, fleet, &mut Vec::new(), &mut every);
    sorted(every)
}

fn solutions_among(every: &[Grid], puzzle: &Puzzle) -> Vec<Grid> {
    let meets_clues = |grid: &&Grid| {
        let mut clues = puzzle.given_clues();
        clues.all(|(axis, line, clue)| puzzle.weight_of(axis, line, grid[axis][line]) == clue)
    };
    let solves = |grid: &&Grid| violations(puzzle, grid).is_empty();
    every.iter().filter(meets_clues).filter(solves).copied().collect()
}

/// Plain puzzles with all their solutions. Clues are missing, and hints are wrong, now and then.
pub(super) fn solved_puzzles(per_board: usize) -> Vec<(Puzzle, Vec<Grid>)> {
    solved(per_board, |_, _, _, _| {})
}

/// The same for every mix of the variants.
pub(super) fn solved_variants(per_board: usize) -> Vec<(Puzzle, Vec<Grid>)> {
    solved(per_board, vary)
}

/// `change` is given a solution's clues, that solution, and every layout.
fn solved(
    per_board: usize,
    change: fn(&mut Setup, &Grid, &[Grid], &mut Rng),
) -> Vec<(Puzzle, Vec<Grid>)> {
    let rng = &mut Rng::with_seed(7);
    let mut puzzles = Vec::new();
    for (height, width, fleet) in BOARDS {
        let size = Size { height, width };
        let every = every_layout(size, fleet);
        for _ in 0..per_board {
            let truth = rng.choice(&every).unwrap();
            let mut setup = Setup::solved_by(truth, size, fleet);
            change(&mut setup, truth, &every, rng);
            let puzzle = with_gaps_and_hints(setup, truth, &every, rng);
            let solutions = solutions_among(&every, &puzzle);
            puzzles.push((puzzle, solutions));
        }
    }
    puzzles
}

fn vary(setup: &mut Setup, truth: &Grid, every: &[Grid], rng: &mut Rng) {
    let size = setup.size();
    let mix = rng.u8(1..8);
    setup.variants = Variants {
        weights: (mix & 1 != 0).then(|| random_weights(size, rng)),
        segments: (mix & 2 != 0).then(|| random_segments(size, truth, every, rng)),
        numbers: if mix & 4 != 0 { random_numbers(size, truth, rng) } else { Vec::new() },
    };
    let puzzle = Puzzle::from_setup(setup.clone()).unwrap();
    let has_clues = mix & 1 != 0 || rng.bool();
    let clue = |axis, line| has_clues.then(|| puzzle.weight_of(axis, line, truth[axis][line]));
    setup.rows = (0..size.height).map(|row| clue(Axis::Across, row)).collect();
    setup.columns = (0..size.width).map(|column| clue(Axis::Down, column)).collect();
}

fn random_weights(size: Size, rng: &mut Rng) -> Vec<Vec<usize>> {
    let heaviest = rng.choice([1, 3, 9, 99]).unwrap();
    let mut row = |_| (0..size.width).map(|_| rng.usize(..=heaviest)).collect();
    (0..size.height).map(&mut row).collect()
}

/// Some layouts drawn over each other, with the solution on top.
fn random_segments(size: Size, truth: &Grid, every: &[Grid], rng: &mut Rng) -> Vec<Vec<Shape>> {
    let mut segments = vec![vec![Shape::Water; size.width]; size.height];
    for grid in rng.choose_multiple(every, 5).into_iter().chain([truth]) {
        grid.cells().for_each(|(row, column)| segments[row][column] = grid.shape(row, column));
    }
    segments
}

/// One in ten is too high.
fn random_numbers(size: Size, truth: &Grid, rng: &mut Rng) -> Vec<Number> {
    let is_ship = |&(row, column): &(usize, usize)| truth.contains(row, column);
    let water = Grid::full(size).cells().filter(|cell| !is_ship(cell));
    let amount = rng.usize(1..5);
    let cells = rng.choose_multiple(water, amount);
    let number = |(row, column)| {
        let number = Number { row, column, count: usize::from(rng.usize(..10) == 0) };
        Number { count: number.count + number.neighbours(size).filter(is_ship).count(), ..number }
    };
    cells.into_iter().map(number).collect()
}

fn with_gaps_and_hints(mut setup: Setup, truth: &Grid, every: &[Grid], rng: &mut Rng) -> Puzzle {
    let size = setup.size();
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
