//! Simulated annealing on a skeleton: a sequence of moves that leaves the tiles near home.
//!
//! Wrapping a move `m` in a crossing move and its reverse, `p m p'`, changes where the tiles end by
//! a 3-cycle. It costs two moves, or none if one of them cancels against a neighbour, or saves two
//! if both do. The annealer sweeps along the sequence making such changes, and weighs the length
//! against the distances by which tiles miss home at the end.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::games::tile_loop::rules::{Axis, Board, Move, Shape, append};
use crate::search::{Meter, Stopped};

/// A point as its row times [`ROW`] plus its column, so that a difference names an offset.
type Spot = u16;
const ROW: usize = 2 * Shape::LONGEST_SIDE.next_power_of_two();
const OFFSETS: usize = ROW * ROW;

/// The temperature, in moves, at the start and at the end.
const TEMPERATURES: [f32; 2] = [0.4, 0.33];
/// What a miss by one cell counts for, in moves, at the start and at the end.
const WEIGHTS: [f32; 2] = [0.8, 3.0];
/// A miss counts as its distance to this power, which favours a few long misses over many short.
const MISS_POWER: f32 = 0.6;
/// The chance, at each move, of trying a whole new commutator there.
const COMMUTATOR_RATE: f32 = 0.03;
/// How many are tried after the last move, which is all there is when the sequence is empty.
const FINAL_COMMUTATORS: usize = 2;

/// A tile on its way.
#[derive(Clone, Copy)]
struct Rider {
    home: Spot,
    /// Where the rest of the sequence takes it.
    end: Spot,
}

pub(super) struct Annealer<'a> {
    board: &'a Board,
    shape: Shape,
    /// The moves before the cursor.
    made: Vec<Move>,
    /// The moves after it, last first.
    coming: Vec<Move>,
    /// The board at the cursor.
    riders: Vec<Rider>,
    /// By offset: what a miss counts for, in moves.
    penalties: Box<[f32; OFFSETS]>,
    temperature: f32,
    weight: f32,
    rng: Rng,
}

impl<'a> Annealer<'a> {
    pub fn new(board: &'a Board, skeleton: Vec<Move>, rng: Rng) -> Self {
        let shape = board.shape();
        let mut penalties = Box::new([0.0; OFFSETS]);
        for [down, right] in (0..shape.cells()).map(|cell| shape.point(cell)) {
            let penalty = (shape.distance([0, 0], [down, right]) as f32).powf(MISS_POWER);
            for offset in [down * ROW + right, down * ROW + OFFSETS - right] {
                penalties[offset % OFFSETS] = penalty;
                penalties[(2 * OFFSETS - offset) % OFFSETS] = penalty;
            }
        }
        let coming = Vec::new();
        let riders = Vec::new();
        Self {
            board,
            shape,
            made: skeleton,
            coming,
            riders,
            penalties,
            temperature: 0.0,
            weight: 0.0,
            rng,
        }
    }

    /// Anneals for about `time`, and gives the sequence that it ends with.
    pub fn run(mut self, time: Duration, meter: &mut Meter) -> Result<Vec<Move>, Stopped> {
        let began = Instant::now();
        let [hot, cold] = TEMPERATURES;
        let [light, heavy] = WEIGHTS;
        loop {
            let progress = began.elapsed().div_duration_f32(time).min(1.0);
            self.temperature = hot + (cold - hot) * progress;
            self.weight = light * (heavy / light).powf(progress);
            self.rewind();
            self.sweep(meter)?;
            if progress >= 1.0 {
                return Ok(self.made);
            }
        }
    }

    /// Takes the cursor back to the start.
    fn rewind(&mut self) {
        let shape = self.shape;
        let spot = |cell| {
            let [row, column] = shape.point(cell);
            (row * ROW + column) as Spot
        };
        let ends = self.board.after(&self.made).inverse();
        self.riders = self
            .board
            .tiles()
            .map(|tile| Rider { home: spot(tile), end: spot(ends.tile(tile)) })
            .collect();
        self.coming.extend(self.made.drain(..).rev());
    }

    fn sweep(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.pass_coming(meter)?;
        for _ in 0..FINAL_COMMUTATORS {
            meter.tick()?;
            self.try_commutator();
            self.pass_coming(meter)?;
        }
        Ok(())
    }

    fn pass_coming(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while let Some(step) = self.take() {
            meter.tick()?;
            match self.best_wrap(step, 0.0) {
                Some(wrap) => self.wrap(step, wrap),
                None => self.make(step),
            }
            if self.rng.f32() < COMMUTATOR_RATE {
                self.try_commutator();
            }
        }
        Ok(())
    }

    /// The next move. Parallel moves commute, and each should get its turn at the ends of its run.
    fn take(&mut self) -> Option<Move> {
        let run = parallel_run(&self.coming, self.coming.last()?.axis).len();
        Some(self.coming.swap_remove(self.coming.len() - 1 - self.rng.usize(..run)))
    }

    fn make(&mut self, step: Move) {
        self.shape.shift(&mut self.riders, step);
        append(self.shape, &mut self.made, step);
    }

    /// Considers a new move and its reverse, the first of them wrapped: four moves in all.
    fn try_commutator(&mut self) {
        let axis = Axis::BOTH[self.rng.usize(..2)];
        let step = Move::new(axis, self.rng.usize(..self.shape.lines(axis)), self.rng.bool());
        self.coming.push(step.reversed());
        match self.best_wrap(step, 2.0) {
            Some(wrap) => self.wrap(step, wrap),
            None => drop(self.coming.pop()),
        }
    }

    /// The cells whose tiles each take over the fate of the next when `step` is wrapped.
    #[inline]
    fn cycle(&self, step: Move, wrap: Move) -> [usize; 3] {
        let shape = self.shape;
        let axis = step.axis;
        let line = step.line();
        let place = wrap.line();
        [
            shape.cell(axis, shape.beside(wrap.axis, line, !wrap.forward), place),
            shape.cell(axis, line, place),
            shape.cell(axis, line, shape.beside(axis, place, !step.forward)),
        ]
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
        let penalty =
            |home: Spot, end: Spot| self.penalties[usize::from(home.wrapping_sub(end)) % OFFSETS];
        // The Metropolis rule, with its random threshold drawn once for all the wraps.
        let mut limit = -self.temperature * self.rng.f32().ln() - extra;
        let mut best = None;
        for (place, costs) in costs[..self.shape.length(step.axis)].iter().enumerate() {
            for forward in [false, true] {
                let wrap = Move::new(across, place, forward);
                let cells = self.cycle(step, wrap);
                let a = self.riders[cells[0]];
                let b = self.riders[cells[1]];
                let c = self.riders[cells[2]];
                let change =
                    penalty(a.home, b.end) + penalty(b.home, c.end) + penalty(c.home, a.end)
                        - penalty(a.home, a.end)
                        - penalty(b.home, b.end)
                        - penalty(c.home, c.end);
                let change = change * self.weight + f32::from(costs[usize::from(forward)]);
                if change < limit {
                    limit = change;
                    best = Some(wrap);
                }
            }
        }
        best
    }

    fn wrap(&mut self, step: Move, wrap: Move) {
        let cells = self.cycle(step, wrap);
        let ends = cells.map(|cell| self.riders[cell].end);
        for (index, cell) in cells.into_iter().enumerate() {
            self.riders[cell].end = ends[(index + 1) % 3];
        }
        self.make(wrap);
        self.make(step);
        match parallel_run(&self.coming, wrap.axis).iter().rev().position(|&next| next == wrap) {
            Some(ahead) => drop(self.coming.swap_remove(self.coming.len() - 1 - ahead)),
            None => self.make(wrap.reversed()),
        }
    }
}

/// The moves along `axis` that `moves` ends with.
fn parallel_run(moves: &[Move], axis: Axis) -> &[Move] {
    let last_across = moves.iter().rposition(|step| step.axis != axis);
    &moves[last_across.map_or(0, |index| index + 1)..]
}
