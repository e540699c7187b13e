//! Short solutions, with no proof that they are the shortest.
//!
//! In each round a beam search brings the tiles near home, simulated annealing improves that
//! skeleton, and insertions finish it.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::annealing::Annealer;
use super::beam::Beam;
use super::insertion::insert;
use crate::games::tile_loop::rules::{Board, Move, inverse};
use crate::search::Budget;

/// Up to this many cells the beam gets all the way home, so it is given most of a round.
const SMALL_BOARD: usize = 30;
/// The beam's part of a round, on a small board and on any other.
const SMALL_BEAM_SHARE: f64 = 0.9;
const BEAM_SHARE: f64 = 0.45;

/// Looks for ever shorter solutions of a solvable board, in rounds that each start afresh.
pub(super) struct Shortener {
    /// The board and its inverse, whose solutions are the board's own backward. Rounds alternate.
    boards: [Board; 2],
    pub best: Vec<Move>,
    pub nodes: u64,
    rounds: usize,
    /// How deep the last beam went.
    depth: usize,
    rng: Rng,
}

impl Shortener {
    pub fn new(board: &Board, best: Vec<Move>) -> Self {
        let boards = [board.clone(), board.inverse()];
        let depth = board.shape().cells();
        Self { boards, best, nodes: 0, rounds: 0, depth, rng: Rng::with_seed(0) }
    }

    /// Spends about `time` on one attempt, or what the quickest one takes.
    pub fn round(&mut self, time: Duration, budget: &Budget) {
        let began = Instant::now();
        self.rounds += 1;
        let board = self.boards[self.rounds % 2].clone();
        let share =
            if board.shape().cells() <= SMALL_BOARD { SMALL_BEAM_SHARE } else { BEAM_SHARE };
        let depth = self.depth.min(self.best.len());
        let to_beat = self.best.len();
        let beam = Beam::new(&board, budget).run(time.mul_f64(share), depth, to_beat);
        self.depth = beam.depth;
        self.nodes += beam.nodes;
        if let Some(solution) = beam.solution {
            self.offer(solution);
        }
        let Some(skeleton) = beam.skeleton else { return };
        // On a large board even the narrowest beam overruns a short round.
        let overrun = began.elapsed().mul_f64(1.0 - share).min(budget.remaining() / 2);
        let left = time.saturating_sub(began.elapsed()).max(overrun);
        let mut meter = budget.meter();
        let annealed =
            Annealer::new(&board, skeleton.clone(), self.rng.fork()).run(left, &mut meter);
        self.nodes += meter.nodes();
        let finishing = budget.slice(began.elapsed() / 4);
        self.offer(insert(&board, annealed.unwrap_or(skeleton), &finishing));
    }

    fn offer(&mut self, solution: Vec<Move>) {
        if solution.len() < self.best.len() {
            self.best =
                if self.rounds.is_multiple_of(2) { solution } else { inverse(&solution).collect() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tile_loop::rules::Shape;
    use crate::games::tile_loop::search::commutators::construct;

    #[test]
    fn rounds_on_the_board_and_its_inverse_give_true_solutions_of_any_shape() {
        let budget = Budget::new(Duration::MAX);
        let mut rng = Rng::with_seed(11);
        let mut before = 0;
        let mut after = 0;
        for _ in 0..60 {
            let shape = Shape::new(rng.usize(2..10), rng.usize(2..10)).unwrap();
            let board = Board::random(shape, &mut rng);
            let mut shortener = Shortener::new(&board, construct(&board));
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
    fn without_memory_a_round_still_ends_with_a_solution() {
        let board = Board::random(Shape::new(6, 6).unwrap(), &mut Rng::with_seed(12));
        let mut shortener = Shortener::new(&board, construct(&board));
        let budget = Budget::with_megabytes(Duration::MAX, 0);
        shortener.round(Duration::from_millis(2), &budget);
        assert!(board.after(&shortener.best).is_solved());
    }
}
