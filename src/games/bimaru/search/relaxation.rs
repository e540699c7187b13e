//! The puzzle with fractions of ships allowed, which guides the search and can refute a branch.
//!
//! Each constraint has a price, and a placement's share grows with the prices that it collects.
//! Nudging the prices until the shares meet the constraints gives each placement's likelihood.

use super::state::{Dead, NO_CLUE, State};
use crate::games::bimaru::grid::{Axis, ByAxis, MAX_SIDE, Ship};

const STEP: f64 = 0.2;
const CORNERS: usize = MAX_SIDE + 1;
/// Far above any rounding error in sums of prices, so that a refutation is a proof.
const MARGIN: f64 = 1e-3;

type Table = [[f64; CORNERS]; CORNERS];

#[derive(Clone)]
pub(super) struct Prices {
    lines: ByAxis<[f64; MAX_SIDE]>,
    /// Counts only for cells that a ship must cover.
    cells: Table,
    /// Two ships that share a corner of a cell touch. Never above 0, as a corner may stay unused.
    corners: Table,
}

impl Default for Prices {
    fn default() -> Self {
        let table = [[0.0; CORNERS]; CORNERS];
        Self { lines: ByAxis::default(), cells: table, corners: table }
    }
}

/// How much ship lies on each cell and each corner.
struct Loads {
    cells: Table,
    corners: Table,
}

impl Prices {
    /// Refines the prices and gives the likeliest placement. `favour` scales each one's share.
    pub fn choose(
        &mut self,
        state: &State,
        rounds: usize,
        mut favour: impl FnMut(Ship) -> f32,
    ) -> Result<Ship, Dead> {
        let ships: Vec<Ship> =
            state.classes.iter().flat_map(|class| class.ships(state.board.size)).collect();
        let mut shares = vec![0.0; ships.len()];
        for _ in 0..rounds {
            self.collect(state, &ships, &mut shares);
            if into_shares(state, &mut shares) < self.owed(state) - MARGIN {
                return Err(Dead);
            }
            self.nudge(state, &Loads::of(state, &ships, &shares));
        }
        let promise =
            ships.iter().zip(shares).map(|(ship, share)| (share * f64::from(favour(*ship)), *ship));
        promise.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ship)| ship).ok_or(Dead)
    }

    /// Sets each ship's score: the sum of the prices of its cells, their lines and its corners.
    fn collect(&self, State { board, .. }: &State, ships: &[Ship], scores: &mut [f64]) {
        // Running totals along each line, up to a ship's start and up to its end.
        let mut totals = ByAxis([[[(0.0, 0.0); CORNERS]; MAX_SIDE]; 2]);
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size) {
                let mut total = 0.0;
                for place in 0..=axis.other().lines(board.size) {
                    let ((row, column), (below, right)) =
                        (axis.orient(line, place), axis.orient(line + 1, place));
                    let before = total;
                    total += self.corners[row][column] + self.corners[below][right];
                    totals[axis][line][place] = (before, total);
                    total += self.lines[axis][line]
                        + self.lines[axis.other()].get(place).unwrap_or(&0.0);
                    if board.must.contains(row, column) {
                        total += self.cells[row][column];
                    }
                }
            }
        }
        for (ship, score) in ships.iter().zip(scores) {
            let (line, start) = ship.position();
            let totals = &totals[ship.direction][line];
            *score = totals[start + ship.length].1 - totals[start].0;
        }
    }

    /// What the ships of any solution collect, at the least.
    fn owed(&self, State { board, .. }: &State) -> f64 {
        let lines = Axis::BOTH
            .into_iter()
            .flat_map(|axis| self.lines[axis].into_iter().zip(board.need[axis]));
        let corners =
            self.corners[..=board.size.height].iter().flat_map(|row| &row[..=board.size.width]);
        lines.map(|(price, need)| price * f64::from(need)).sum::<f64>()
            + board.must.cells().map(|(row, column)| self.cells[row][column]).sum::<f64>()
            + corners.sum::<f64>()
    }

    fn nudge(&mut self, State { board, .. }: &State, loads: &Loads) {
        // Near the logarithm of their ratio, but bounded.
        let gap = |wanted: f64, load: f64| 2.0 * (wanted - load) / (wanted + load + 1e-9);
        for axis in Axis::BOTH {
            for line in
                (0..axis.lines(board.size)).filter(|line| board.need[axis][*line] != NO_CLUE)
            {
                let cells =
                    (0..axis.other().lines(board.size)).map(|place| axis.orient(line, place));
                let load: f64 = cells.map(|(row, column)| loads.cells[row][column]).sum();
                self.lines[axis][line] += STEP * gap(board.need[axis][line].into(), load);
            }
        }
        for (row, column) in board.must.cells() {
            self.cells[row][column] += gap(1.0, loads.cells[row][column]);
        }

        for (prices, loads) in
            self.corners.iter_mut().zip(&loads.corners).take(board.size.height + 1)
        {
            for (price, load) in prices.iter_mut().zip(loads) {
                *price = (*price + STEP * (1.0 - load)).min(0.0);
            }
        }
    }
}

/// Turns scores into shares of each class's ships. Gives a bound on what a fleet can collect.
fn into_shares(state: &State, mut scores: &mut [f64]) -> f64 {
    let mut bound = 0.0;
    for class in &state.classes {
        let own = scores.split_off_mut(..class.options).expect("each option has a score");
        let best = own.iter().copied().fold(f64::MIN, f64::max);
        bound += best * class.left as f64;
        own.iter_mut().for_each(|score| *score = f64::from(((*score - best) as f32).exp()));
        let scale = class.left as f64 / own.iter().sum::<f64>();
        own.iter_mut().for_each(|share| *share *= scale);
    }
    bound
}

impl Loads {
    fn of(State { board, .. }: &State, ships: &[Ship], shares: &[f64]) -> Self {
        // The shares that begin and end at each place of each line.
        let mut changes = ByAxis([[[(0.0, 0.0); CORNERS]; MAX_SIDE]; 2]);
        for (ship, share) in ships.iter().zip(shares) {
            let (line, start) = ship.position();
            changes[ship.direction][line][start].0 += share;
            changes[ship.direction][line][start + ship.length].1 += share;
        }
        let mut loads =
            Self { cells: [[0.0; CORNERS]; CORNERS], corners: [[0.0; CORNERS]; CORNERS] };
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size) {
                let mut load = 0.0;
                for place in 0..=axis.other().lines(board.size) {
                    let ((row, column), (below, right)) =
                        (axis.orient(line, place), axis.orient(line + 1, place));
                    let (begun, ended) = changes[axis][line][place];
                    load += begun;
                    loads.corners[row][column] += load;
                    loads.corners[below][right] += load;
                    load -= ended;
                    loads.cells[row][column] += load.max(0.0);
                }
            }
        }
        loads
    }
}
