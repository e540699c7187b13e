//! Short solutions, with no proof that they are the shortest.
//!
//! An attempt makes a skeleton, which leaves the tiles near home. Simulated annealing then improves
//! it, and insertions finish it. The skeleton comes from a beam search or, if the board looks like
//! a scramble, from annealing alone.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::annealing::{Annealer, Schedule};
use super::beam::{Beam, Plan};
use super::insertion::insert;
use crate::games::tile_loop::rules::{Axis, Board, Move, gap, inverse};
use crate::search::{Budget, on_each_thread};

/// Up to this many cells the beam gets all the way home, so it is given most of a round.
const SMALL_BOARD: usize = 36;
/// The beam's part of an attempt, on a small board and on any other.
const SMALL_BEAM_SHARE: f64 = 0.97;
const BEAM_SHARE: f64 = 0.5;
/// On those others, annealing does better than moves that gain the beam less than this.
const MOVE_COST: f32 = 3.5;
/// The part of annealing that goes on hardening. The last few tiles are a matter of luck, so it is
/// divided among several tries.
const HARDENING_SHARE: f64 = 0.4;
const HARDENING_TRIES: u32 = 12;
/// On a board with more cells, luck evens out, and one try's insertions take long enough.
const MOST_CELLS_FOR_TRIES: usize = 500;
/// A board looks like a scramble if its squared distances are under this part of a random one's,
const SCRAMBLE_SPREAD: f64 = 0.55;
/// and the moves that would spread its tiles so far are at most this many for each line.
const SCRAMBLE_MOVES_PER_LINE: f64 = 6.0;
/// The part of such a board's round that goes on finding the scramble's own moves,
const UNSCRAMBLING_SHARE: f64 = 0.7;
/// and the part of that which is kept for finishing them.
const FINISHING_SHARE: f64 = 0.15;

/// Looks for ever shorter solutions of a solvable board, in rounds that each start afresh.
pub(super) struct Shortener {
    /// The board and its inverse, whose solutions are the board's own backward. Attempts alternate.
    boards: [Board; 2],
    pub best: Vec<Move>,
    /// A solution of this length ends a round.
    enough: usize,
    /// If the board looks like a scramble, about how long that was.
    scramble_length: Option<usize>,
    pub nodes: u64,
    attempts: usize,
    /// How deep the last beam went.
    depth: usize,
}

impl Shortener {
    pub fn new(board: &Board, best: Vec<Move>, enough: usize) -> Self {
        Self {
            boards: [board.clone(), board.inverse()],
            best,
            enough,
            scramble_length: scramble_length(board),
            nodes: 0,
            attempts: 0,
            depth: board.shape().cells(),
        }
    }

    /// Makes one attempt on each thread, in about `time` or what the quickest one takes.
    pub fn round(&mut self, time: Duration, budget: &Budget) {
        let race = budget.race();
        let memory = budget.free_memory() / budget.threads();
        let attempts = on_each_thread(&race, |thread| {
            let number = self.attempts + thread;
            let mut attempt = Attempt {
                board: &self.boards[number % 2],
                number,
                best: None,
                to_beat: self.best.len(),
                enough: self.enough,
                depth: self.depth,
                nodes: 0,
                rng: Rng::with_seed(number as u64),
                budget: &race,
            };
            attempt.run(time, self.scramble_length, thread / 2, memory);
            (attempt.solution(), attempt.depth, attempt.nodes)
        });
        self.attempts += attempts.len();
        for (solution, depth, nodes) in attempts {
            self.depth = depth;
            self.nodes += nodes;
            if let Some(solution) = solution.filter(|moves| moves.len() < self.best.len()) {
                self.best = solution;
            }
        }
    }
}

/// A random move adds its line's length to the squared distances, on average, until tiles wrap.
fn scramble_length(board: &Board) -> Option<usize> {
    let shape = board.shape();
    let mut moves = 0.0;
    let mut squares = 0.0;
    let mut at_random = 0.0;
    for axis in Axis::BOTH {
        let length = shape.length(axis);
        let square = |offset| gap(offset, length).pow(2) as f64;
        let sum: f64 = (0..shape.cells()).map(|cell| square(board.offset(axis, cell))).sum();
        moves += sum / length as f64;
        squares += sum;
        at_random += (0..length).map(square).sum::<f64>() * shape.lines(axis) as f64;
    }
    let lines = (shape.height() + shape.width()) as f64;
    let looks_so = shape.cells() > SMALL_BOARD
        && squares < SCRAMBLE_SPREAD * at_random
        && moves <= SCRAMBLE_MOVES_PER_LINE * lines;
    looks_so.then_some(moves as usize)
}

/// One thread's part of a round.
struct Attempt<'a> {
    board: &'a Board,
    /// An odd one works on the inverse.
    number: usize,
    best: Option<Vec<Move>>,
    to_beat: usize,
    enough: usize,
    depth: usize,
    nodes: u64,
    rng: Rng,
    budget: &'a Budget,
}

impl Attempt<'_> {
    fn run(&mut self, time: Duration, scramble: Option<usize>, variant: usize, memory: usize) {
        let began = Instant::now();
        if let Some(length) = scramble {
            // Once the scramble is found, only more of the same can do better.
            let is_found = self.to_beat <= 2 * length;
            self.unscramble(if is_found { time } else { time.mul_f64(UNSCRAMBLING_SHARE) });
            if self.to_beat <= 2 * length {
                return;
            }
        }
        self.by_beam(time.saturating_sub(began.elapsed()), variant, memory);
    }

    fn unscramble(&mut self, time: Duration) {
        let began = Instant::now();
        let finishing = time.mul_f64(FINISHING_SHARE);
        let skeleton = self.anneal(Vec::new(), Schedule::UNSCRAMBLING, time - finishing);
        self.finish(skeleton, finishing, began);
    }

    fn by_beam(&mut self, time: Duration, variant: usize, memory: usize) {
        let began = Instant::now();
        let is_small = self.board.shape().cells() <= SMALL_BOARD;
        let (share, move_cost) =
            if is_small { (SMALL_BEAM_SHARE, 0.0) } else { (BEAM_SHARE, MOVE_COST) };
        let plan = Plan {
            time: time.mul_f64(share),
            depth: self.depth.min(self.to_beat),
            to_beat: self.to_beat,
            move_cost,
            memory,
        };
        let beam = Beam::new(self.board, variant, self.budget).run(plan);
        self.depth = beam.depth;
        self.nodes += beam.nodes;
        self.offer(beam.solution);
        let Some(skeleton) = beam.skeleton else { return };
        // On a large board even the narrowest beam overruns a short round.
        let overrun = began.elapsed().mul_f64(1.0 - share).min(self.budget.remaining() / 2);
        self.finish(skeleton, time.saturating_sub(began.elapsed()).max(overrun), began);
    }

    fn finish(&mut self, skeleton: Vec<Move>, time: Duration, began: Instant) {
        let deadline = Instant::now() + time;
        let settling = time.mul_f64(1.0 - HARDENING_SHARE);
        let settled = self.anneal(skeleton, Schedule::SETTLING, settling);
        let tries =
            if self.board.shape().cells() <= MOST_CELLS_FOR_TRIES { HARDENING_TRIES } else { 1 };
        for tries_left in (1..=tries).rev() {
            let time = deadline.saturating_duration_since(Instant::now()) / tries_left;
            let hardened = self.anneal(settled.clone(), Schedule::HARDENING, time);
            let moves = insert(self.board, hardened, &self.budget.slice(began.elapsed() / 4));
            self.offer(Some(moves));
            if Instant::now() >= deadline || self.budget.check().is_err() {
                break;
            }
        }
    }

    fn anneal(&mut self, skeleton: Vec<Move>, schedule: Schedule, time: Duration) -> Vec<Move> {
        let annealer = Annealer::new(self.board, skeleton, schedule, self.rng.fork());
        let annealed = annealer.run(time, self.enough, self.budget);
        self.nodes += annealed.nodes;
        self.offer(annealed.solution);
        annealed.skeleton
    }

    fn offer(&mut self, solution: Option<Vec<Move>>) {
        let Some(solution) = solution.filter(|moves| moves.len() < self.to_beat) else { return };
        self.to_beat = solution.len();
        self.best = Some(solution);
        if self.to_beat <= self.enough {
            self.budget.end_race();
        }
    }

    /// For the board itself, even if this attempt was on its inverse.
    fn solution(&mut self) -> Option<Vec<Move>> {
        let moves = self.best.take()?;
        Some(if self.number.is_multiple_of(2) { moves } else { inverse(&moves).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tile_loop::rules::Shape;
    use crate::games::tile_loop::search::commutators::construct;
    use crate::games::tile_loop::search::generator::scramble;

    #[test]
    fn rounds_on_any_threads_give_true_solutions_of_any_shape() {
        let mut rng = Rng::with_seed(11);
        let mut before = 0;
        let mut after = 0;
        for case in 0..80 {
            let budget = Budget::new(Duration::MAX).with_threads(1 + case % 3);
            let shape = Shape::new(rng.usize(2..10), rng.usize(2..10)).unwrap();
            let board = match case % 2 {
                0 => Board::random(shape, &mut rng),
                _ => Board::solved(shape).after(&scramble(shape, 12, &mut rng)),
            };
            let mut shortener = Shortener::new(&board, construct(&board), 0);
            before += shortener.best.len();
            for _ in 0..2 {
                shortener.round(Duration::from_millis(2), &budget);
                assert!(board.after(&shortener.best).is_solved(), "{board:?}");
            }
            after += shortener.best.len();
        }
        assert!(after < before);
    }

    #[test]
    fn a_long_scramble_is_undone_within_its_length() {
        for (height, width, length) in [(10, 10, 25), (8, 30, 30), (30, 30, 60)] {
            let shape = Shape::new(height, width).unwrap();
            let board =
                Board::solved(shape).after(&scramble(shape, length, &mut Rng::with_seed(1)));
            let mut shortener = Shortener::new(&board, construct(&board), length);
            // Each round is longer than the last, so a slow machine only takes more of them.
            for round in 1..=20 {
                if shortener.best.len() > length {
                    shortener
                        .round(Duration::from_millis(100 * round), &Budget::new(Duration::MAX));
                }
            }
            assert!(shortener.best.len() <= length, "{height}x{width}: {}", shortener.best.len());
        }
    }

    #[test]
    fn a_random_board_is_not_taken_for_a_scramble() {
        let mut rng = Rng::with_seed(13);
        for side in [7, 10, 20, 50] {
            let board = Board::random(Shape::new(side, side).unwrap(), &mut rng);
            assert_eq!(scramble_length(&board), None);
        }
    }

    #[test]
    fn without_memory_a_round_still_ends_with_a_solution() {
        let board = Board::random(Shape::new(6, 6).unwrap(), &mut Rng::with_seed(12));
        let mut shortener = Shortener::new(&board, construct(&board), 0);
        let budget = Budget::with_megabytes(Duration::MAX, 0);
        shortener.round(Duration::from_millis(2), &budget);
        assert!(board.after(&shortener.best).is_solved());
    }
}
