//! The board at the annealer's cursor, with where each tile will end, and what that costs.

use crate::games::tile_loop::rules::{Board, Move, Shape};

/// A point as its row times [`ROW`] plus its column, so that a difference names an offset.
type Spot = u16;
const ROW: usize = 2 * Shape::LONGEST_SIDE.next_power_of_two();
const OFFSETS: usize = ROW * ROW;

/// A tile on its way.
#[derive(Clone, Copy, Default)]
struct Rider {
    home: Spot,
    /// Where the rest of the sequence takes it.
    end: Spot,
    /// For missing home by that much.
    penalty: f32,
}

pub(super) struct Riders {
    shape: Shape,
    /// By cell.
    riders: Vec<Rider>,
    /// By cell: the home of the tile that starts there.
    starts: Vec<Spot>,
    /// By home: where its tile ends.
    ends: Vec<Spot>,
    /// By offset.
    penalties: Box<[f32; OFFSETS]>,
}

impl Riders {
    /// With the cursor after `moves`.
    pub fn new(board: &Board, moves: &[Move]) -> Self {
        let shape = board.shape();
        let spot = |cell| {
            let [row, column] = shape.point(cell);
            (row * ROW + column) as Spot
        };
        let rider = |(cell, tile)| Rider { home: spot(tile), end: spot(cell), penalty: 0.0 };
        Self {
            shape,
            riders: board.after(moves).tiles().enumerate().map(rider).collect(),
            starts: board.tiles().map(spot).collect(),
            ends: vec![0; shape.height() * ROW],
            penalties: Box::new([0.0; OFFSETS]),
        }
    }

    /// From the next rewind on, a miss costs its distance to this power.
    pub fn set_miss_power(&mut self, power: f32) {
        let shape = self.shape;
        for [down, right] in (1..shape.cells()).map(|cell| shape.point(cell)) {
            let penalty = (shape.distance([0, 0], [down, right]) as f32).powf(power);
            for offset in [down * ROW + right, down * ROW + OFFSETS - right] {
                self.penalties[offset % OFFSETS] = penalty;
                self.penalties[(2 * OFFSETS - offset) % OFFSETS] = penalty;
            }
        }
    }

    pub fn all_end_at_home(&self) -> bool {
        self.riders.iter().all(|rider| rider.home == rider.end)
    }

    /// Takes the cursor back to the start.
    pub fn rewind(&mut self) {
        for rider in &self.riders {
            self.ends[usize::from(rider.home)] = rider.end;
        }
        for cell in 0..self.riders.len() {
            let home = self.starts[cell];
            self.riders[cell].home = home;
            self.redirect(cell, self.ends[usize::from(home)]);
        }
    }

    /// Takes the cursor past a move.
    #[inline]
    pub fn pass(&mut self, step: Move) {
        self.shape.shift(&mut self.riders, step);
    }

    /// What the penalties would grow by if `step` were inserted at the cursor.
    pub fn cost_of_inserting(&self, step: Move) -> f32 {
        let takeovers = (0..self.shape.length(step.axis)).map(|place| {
            let next = self.shape.beside(step.axis, place, step.forward);
            let [rider, next] = [place, next].map(|place| self.riders[self.on_line(step, place)]);
            self.penalty(rider.home, next.end) - rider.penalty
        });
        takeovers.sum()
    }

    /// Each tile of the move's line takes over the fate of the next. The cursor stays before it.
    pub fn insert(&mut self, step: Move) {
        let mut place = 0;
        let first = self.riders[self.on_line(step, place)].end;
        loop {
            let next = self.shape.beside(step.axis, place, step.forward);
            if next == 0 {
                return self.redirect(self.on_line(step, place), first);
            }
            self.redirect(self.on_line(step, place), self.riders[self.on_line(step, next)].end);
            place = next;
        }
    }

    /// Tells `visit` of each place on the line of `step`, and of what the penalties would grow by
    /// if `step` were wrapped there in a move backward, and in one forward.
    #[inline(always)]
    pub fn costs_of_wrapping(&self, step: Move, mut visit: impl FnMut(usize, [f32; 2])) {
        let shape = self.shape;
        let length = shape.length(step.axis);
        let stride = shape.cell(step.axis, 0, 1);
        let start_of = |line| shape.cell(step.axis, line, 0);
        let own = start_of(step.line());
        // A wrap backward brings in a tile of the next line.
        let sources =
            [true, false].map(|next| start_of(shape.beside(step.axis.other(), step.line(), next)));

        let mut place = if step.forward { 0 } else { length - 1 };
        let onward = if step.forward { 1 } else { usize::MAX };
        let mut behind = self.riders[own + stride * (length - 1 - place)];
        for _ in 0..length {
            let here = self.riders[own + stride * place];
            let on_the_line = self.penalty(here.home, behind.end) - here.penalty - behind.penalty;
            let cost = |source: usize| {
                let brought = self.riders[source + stride * place];
                self.penalty(brought.home, here.end)
                    + self.penalty(behind.home, brought.end)
                    + (on_the_line - brought.penalty)
            };
            visit(place, [cost(sources[0]), cost(sources[1])]);
            behind = here;
            place = place.wrapping_add(onward);
        }
    }

    /// Three tiles each take over the fate of the next. The cursor stays before the wrap.
    pub fn wrap(&mut self, step: Move, wrap: Move) {
        let shape = self.shape;
        let place = wrap.line();
        let cells = [
            shape.cell(step.axis, shape.beside(wrap.axis, step.line(), !wrap.forward), place),
            self.on_line(step, place),
            self.on_line(step, shape.beside(step.axis, place, !step.forward)),
        ];
        let ends = cells.map(|cell| self.riders[cell].end);
        for (index, cell) in cells.into_iter().enumerate() {
            self.redirect(cell, ends[(index + 1) % 3]);
        }
    }

    #[inline(always)]
    fn on_line(&self, step: Move, place: usize) -> usize {
        self.shape.cell(step.axis, step.line(), place)
    }

    #[inline(always)]
    fn penalty(&self, home: Spot, end: Spot) -> f32 {
        self.penalties[usize::from(home.wrapping_sub(end)) % OFFSETS]
    }

    #[inline(always)]
    fn redirect(&mut self, cell: usize, end: Spot) {
        let home = self.riders[cell].home;
        self.riders[cell] = Rider { home, end, penalty: self.penalty(home, end) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_cursor(board: &Board, moves: &[Move], cursor: usize) -> Riders {
        let mut riders = Riders::new(board, moves);
        riders.set_miss_power(0.6);
        riders.rewind();
        moves[..cursor].iter().for_each(|&step| riders.pass(step));
        riders
    }

    fn total(riders: &Riders) -> f32 {
        riders.riders.iter().map(|rider| rider.penalty).sum()
    }

    #[test]
    fn each_change_costs_and_does_what_replaying_the_sequence_shows() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let shape = Shape::new(rng.usize(2..8), rng.usize(2..8)).unwrap();
            let board = Board::random(shape, &mut rng);
            let [first, step, last] = [0; 3].map(|_| rng.choice(shape.moves()).unwrap());
            let before = || at_cursor(&board, &[first, step, last], 1);
            let agrees = |cost: f32, changed: Riders, moves: &[Move]| {
                let replayed = total(&at_cursor(&board, moves, 0));
                assert!((total(&before()) + cost - replayed).abs() < 1e-3, "{moves:?}");
                assert!((total(&changed) - replayed).abs() < 1e-3, "{moves:?}");
            };

            let mut changed = before();
            changed.insert(last);
            agrees(before().cost_of_inserting(last), changed, &[first, last, step, last]);
            before().costs_of_wrapping(step, |place, costs| {
                for (forward, cost) in [false, true].into_iter().zip(costs) {
                    let wrap = Move::new(step.axis.other(), place, forward);
                    let mut changed = before();
                    changed.wrap(step, wrap);
                    agrees(cost, changed, &[first, wrap, step, wrap.reversed(), last]);
                }
            });
        }
    }
}
