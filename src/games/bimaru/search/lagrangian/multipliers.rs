//! The Lagrange multipliers, and the subgradient steps that refine them.
//!
//! The clues, the cells that must be covered and the no-touch rule are no longer enforced. Each has
//! a multiplier instead, and a placement scores the multipliers of the constraints that it counts
//! towards. Every ship can then take its best place whatever the others do, which bounds the
//! fleet's score from above. The constraints bound any solution's score from below, so if the two
//! bounds cross, there is no solution.
//!
//! A plain subgradient step would put each ship wholly on its best place. Here it is spread over
//! its places by a softmax of their scores, so the shares also say which placement is likeliest.

use crate::games::bimaru::rules::{Axis, ByAxis, MAX_SIDE, Ship};
use crate::games::bimaru::search::propagation::{Dead, NO_CLUE, State};

const STEP_SIZE: f64 = 0.2;
const CORNERS: usize = MAX_SIDE + 1;
/// Far above any rounding error in sums of multipliers, so that a refutation is a proof.
const MARGIN: f64 = 1e-3;

type Table = [[f64; CORNERS]; CORNERS];

#[derive(Clone)]
pub(super) struct Multipliers {
    /// For the clues. It stays 0 where a line has none.
    lines: ByAxis<[f64; MAX_SIDE]>,
    /// Counts only for cells that a ship must cover.
    cells: Table,
    /// Two ships that share a corner of a cell touch. Never above 0, as a corner may stay unused.
    corners: Table,
}

impl Default for Multipliers {
    fn default() -> Self {
        let table = [[0.0; CORNERS]; CORNERS];
        Self { lines: ByAxis::default(), cells: table, corners: table }
    }
}

/// A number at one place of a line, for the ships that start there and for those that end there.
#[derive(Clone, Copy, Default)]
struct Ends {
    start: f64,
    end: f64,
}

/// How much ship lies on each cell and each corner.
struct Loads {
    cells: Table,
    corners: Table,
}

/// The placements that are being weighed. The buffers are large, so they serve for every choice.
#[derive(Default)]
pub(super) struct Options {
    ships: Vec<Ship>,
    shares: Vec<f64>,
}

impl Multipliers {
    /// Refines the multipliers and gives the likeliest placement. `favour` scales each one's share.
    pub fn choose(
        &mut self,
        state: &State,
        rounds: usize,
        Options { ships, shares }: &mut Options,
        mut favour: impl FnMut(Ship) -> f32,
    ) -> Result<Ship, Dead> {
        ships.clear();
        ships.extend(state.classes.iter().flat_map(|class| class.ships(state.board.size)));
        shares.clear();
        shares.resize(ships.len(), 0.0);
        for _ in 0..rounds {
            self.score(state, ships, shares);
            let most_score = into_shares(state, shares);
            if most_score < self.least_score(state) - MARGIN {
                return Err(Dead);
            }
            self.subgradient_step(state, &Loads::of(state, ships, shares));
        }
        let promise = ships
            .iter()
            .zip(shares)
            .map(|(ship, share)| (*share * f64::from(favour(*ship)), *ship));
        promise.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ship)| ship).ok_or(Dead)
    }

    /// Scores each ship by the multipliers of its cells, their lines and its corners.
    fn score(&self, State { board, .. }: &State, ships: &[Ship], scores: &mut [f64]) {
        // Running totals along each line, up to a ship's start and up to its end.
        let mut totals = ByAxis([[[Ends::default(); CORNERS]; MAX_SIDE]; 2]);
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size) {
                let mut total = 0.0;
                for place in 0..=axis.other().lines(board.size) {
                    let (row, column) = axis.orient(line, place);
                    let (below, right) = axis.orient(line + 1, place);
                    let before = total;
                    total += self.corners[row][column] + self.corners[below][right];
                    totals[axis][line][place] = Ends { start: before, end: total };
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
            *score = totals[start + ship.length].end - totals[start].start;
        }
    }

    /// What the ships of any solution score together, at the least.
    fn least_score(&self, State { board, .. }: &State) -> f64 {
        let lines = Axis::BOTH
            .into_iter()
            .flat_map(|axis| self.lines[axis].into_iter().zip(board.need[axis]));
        let corners =
            self.corners[..=board.size.height].iter().flat_map(|row| &row[..=board.size.width]);
        lines.map(|(multiplier, need)| multiplier * f64::from(need)).sum::<f64>()
            + board.must.cells().map(|(row, column)| self.cells[row][column]).sum::<f64>()
            + corners.sum::<f64>()
    }

    /// Raises the multipliers of the constraints that the loads fall short of, and lowers the rest.
    fn subgradient_step(&mut self, State { board, .. }: &State, loads: &Loads) {
        // Near the logarithm of their ratio, but bounded.
        let gap = |wanted: f64, load: f64| 2.0 * (wanted - load) / (wanted + load + 1e-9);
        for axis in Axis::BOTH {
            for line in
                (0..axis.lines(board.size)).filter(|line| board.need[axis][*line] != NO_CLUE)
            {
                let cells =
                    (0..axis.other().lines(board.size)).map(|place| axis.orient(line, place));
                let load: f64 = cells.map(|(row, column)| loads.cells[row][column]).sum();
                self.lines[axis][line] += STEP_SIZE * gap(board.need[axis][line].into(), load);
            }
        }
        for (row, column) in board.must.cells() {
            self.cells[row][column] += gap(1.0, loads.cells[row][column]);
        }

        for (multipliers, loads) in
            self.corners.iter_mut().zip(&loads.corners).take(board.size.height + 1)
        {
            for (multiplier, load) in multipliers.iter_mut().zip(loads) {
                *multiplier = (*multiplier + STEP_SIZE * (1.0 - load)).min(0.0);
            }
        }
    }
}

/// Turns scores into shares of each class's ships, by a softmax. Gives the most that the fleet
/// can score.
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
        let mut changes = ByAxis([[[Ends::default(); CORNERS]; MAX_SIDE]; 2]);
        for (ship, share) in ships.iter().zip(shares) {
            let (line, start) = ship.position();
            changes[ship.direction][line][start].start += share;
            changes[ship.direction][line][start + ship.length].end += share;
        }
        let mut loads =
            Self { cells: [[0.0; CORNERS]; CORNERS], corners: [[0.0; CORNERS]; CORNERS] };
        for axis in Axis::BOTH {
            for line in 0..axis.lines(board.size) {
                let mut load = 0.0;
                for place in 0..=axis.other().lines(board.size) {
                    let (row, column) = axis.orient(line, place);
                    let (below, right) = axis.orient(line + 1, place);
                    let change = changes[axis][line][place];
                    load += change.start;
                    loads.corners[row][column] += load;
                    loads.corners[below][right] += load;
                    load -= change.end;
                    loads.cells[row][column] += load.max(0.0);
                }
            }
        }
        loads
    }
}
