//! The annealer's changes, and its sweep along the sequence.
//!
//! Wrapping a move `m` in a crossing move and its reverse, `p m p'`, changes where the tiles end by
//! a 3-cycle. It costs two moves, or none if one of them cancels against a neighbour, or saves two
//! if both do. Adding or dropping a single move changes where the tiles of its whole line end.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::riders::Riders;
use super::schedule::{Climate, Schedule};
use crate::games::tile_loop::rules::{Axis, Board, Move, Shape, append};
use crate::search::{Budget, Meter, Stopped};

/// The commutators and new moves that are tried after the last move, which is all there is when the sequence is empty.
const FINAL_TRIES: usize = 2;
/// How often the climate changes in a run.
const SEASONS: f32 = 200.0;

/// What annealing came to.
pub(crate) struct Annealed {
    /// The sequence at the end, which may leave any permutation.
    pub skeleton: Vec<Move>,
    /// The shortest whole solution met on the way.
    pub solution: Option<Vec<Move>>,
    pub nodes: u64,
}

pub(crate) struct Annealer {
    shape: Shape,
    /// The moves before the cursor.
    made: Vec<Move>,
    /// The moves after it, last first.
    coming: Vec<Move>,
    riders: Riders,
    schedule: Schedule,
    climate: Climate,
    rng: Rng,
}

impl Annealer {
    pub fn new(board: &Board, skeleton: Vec<Move>, schedule: Schedule, rng: Rng) -> Self {
        Self {
            shape: board.shape(),
            riders: Riders::new(board, &skeleton),
            made: skeleton,
            coming: Vec::new(),
            schedule,
            climate: schedule.climate(0.0),
            rng,
        }
    }

    /// Anneals for about `time`, or until it has a solution of at most `enough` moves.
    pub fn run(mut self, time: Duration, enough: usize, budget: &Budget) -> Annealed {
        let began = Instant::now();
        let mut meter = budget.meter();
        let mut solution: Option<Vec<Move>> = None;
        let mut season = -1.0;
        loop {
            let is_shorter = solution.as_ref().is_none_or(|held| self.made.len() < held.len());
            if is_shorter && self.riders.all_end_at_home() {
                solution = Some(self.made.clone());
            }
            if season == SEASONS || solution.as_ref().is_some_and(|held| held.len() <= enough) {
                break;
            }
            let now = (began.elapsed().div_duration_f32(time).min(1.0) * SEASONS).floor();
            if now > season {
                season = now;
                self.climate = self.schedule.climate(season / SEASONS);
                self.riders.set_miss_power(self.climate.miss_power);
            }
            self.riders.rewind();
            self.coming.extend(self.made.drain(..).rev());
            if budget.check().and_then(|()| self.sweep(&mut meter)).is_err() {
                self.made.extend(self.coming.drain(..).rev());
                break;
            }
        }
        Annealed { skeleton: self.made, solution, nodes: meter.nodes() }
    }

    fn sweep(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.pass_coming(meter)?;
        for _ in 0..FINAL_TRIES {
            meter.tick()?;
            if self.schedule.commutator_rate > 0.0 {
                self.try_commutator();
                self.pass_coming(meter)?;
            }
            if self.schedule.edit_rate > 0.0 {
                let step = self.random_move();
                self.try_inserting(step, 1.0);
            }
        }
        Ok(())
    }

    fn pass_coming(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        // A wrap's far end is met again, so that a move can slide far in one sweep. This ends that.
        let mut wraps_left = 2 * self.coming.len() + FINAL_TRIES;
        while let Some(step) = self.take() {
            meter.tick()?;
            let chance = self.rng.f32();
            match self.best_wrap(step, 0.0).filter(|_| wraps_left > 0) {
                Some(wrap) => {
                    wraps_left -= 1;
                    self.wrap(step, wrap);
                }
                None => {
                    self.make(step);
                    if chance < self.schedule.edit_rate {
                        self.try_inserting(step.reversed(), -1.0);
                    }
                }
            }
            if chance < self.schedule.edit_rate {
                let step = self.random_move();
                self.try_inserting(step, 1.0);
            }
            if chance < self.schedule.commutator_rate {
                self.try_commutator();
            }
        }
        Ok(())
    }

    fn random_move(&mut self) -> Move {
        let axis = Axis::BOTH[self.rng.usize(..2)];
        Move::new(axis, self.rng.usize(..self.shape.lines(axis)), self.rng.bool())
    }

    /// The Metropolis rule: a change is accepted if it costs less than this.
    fn random_limit(&mut self) -> f32 {
        -self.climate.temperature * self.rng.f32().ln()
    }

    /// Considers one more move at the cursor, which makes the sequence `extra` moves longer.
    fn try_inserting(&mut self, step: Move, extra: f32) {
        if self.riders.cost_of_inserting(step) * self.climate.weight + extra < self.random_limit() {
            self.riders.insert(step);
            self.make(step);
        }
    }

    /// The next move. Parallel moves commute, and each should get its turn at the ends of its run.
    fn take(&mut self) -> Option<Move> {
        let run = parallel_run(&self.coming, self.coming.last()?.axis).len();
        Some(self.coming.swap_remove(self.coming.len() - 1 - self.rng.usize(..run)))
    }

    fn make(&mut self, step: Move) {
        self.riders.pass(step);
        append(self.shape, &mut self.made, step);
    }

    /// Considers a new move and its reverse, the first of them wrapped: four moves in all.
    fn try_commutator(&mut self) {
        let step = self.random_move();
        self.coming.push(step.reversed());
        match self.best_wrap(step, 2.0) {
            Some(wrap) => self.wrap(step, wrap),
            None => drop(self.coming.pop()),
        }
    }

    /// The best move to wrap `step` in, if the change is accepted at a cost of `extra` more moves.
    fn best_wrap(&mut self, step: Move, extra: f32) -> Option<Move> {
        let across = step.axis.other();
        // The moves that each wrap adds: two, less two for each of its ends that cancels.
        let mut costs = [[2_i8; 2]; Shape::LONGEST_SIDE];
        for neighbour in parallel_run(&self.coming, across) {
            costs[neighbour.line()][usize::from(neighbour.forward)] = 0;
        }
        let mut counted = [0_u64; 2];
        for neighbour in parallel_run(&self.made, across) {
            let way = usize::from(!neighbour.forward);
            if counted[way] >> neighbour.line() & 1 == 0 {
                costs[neighbour.line()][way] -= 2;
            }
            counted[way] |= 1 << neighbour.line();
        }
        // It is drawn once for all the wraps.
        let mut limit = self.random_limit() - extra;
        let mut best = None;
        self.riders.costs_of_wrapping(step, |place, changes| {
            for way in 0..2 {
                let cost = changes[way] * self.climate.weight + f32::from(costs[place][way]);
                if cost < limit {
                    limit = cost;
                    best = Some(Move::new(across, place, way == 1));
                }
            }
        });
        best
    }

    fn wrap(&mut self, step: Move, wrap: Move) {
        self.riders.wrap(step, wrap);
        self.make(wrap);
        self.make(step);
        match parallel_run(&self.coming, wrap.axis).iter().rev().position(|&next| next == wrap) {
            Some(ahead) => drop(self.coming.swap_remove(self.coming.len() - 1 - ahead)),
            None => self.coming.push(wrap.reversed()),
        }
    }
}

/// The moves along `axis` that `moves` ends with.
fn parallel_run(moves: &[Move], axis: Axis) -> &[Move] {
    let last_across = moves.iter().rposition(|step| step.axis != axis);
    &moves[last_across.map_or(0, |index| index + 1)..]
}
