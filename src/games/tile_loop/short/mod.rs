//! Short solutions, with no proof that they are the shortest.

mod anneal;
mod beam;
mod cycles;

use std::time::{Duration, Instant};

use anneal::Annealer;
use beam::Beam;
pub(super) use cycles::construct;
use fastrand::Rng;

use super::rules::{Board, Move, inverse, simplified};
use crate::search::{Budget, Stopped};

pub fn knob(name: &str, default: f64) -> f64 {
    static K: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    K.iter().find(|k| k.0 == name).map_or(default, |k| k.1)
}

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
        let (boards, depth) = ([board.clone(), board.inverse()], board.shape().cells());
        Self { boards, best, nodes: 0, rounds: 0, depth, rng: Rng::with_seed(0) }
    }

    /// Spends about `time` on one attempt.
    pub fn round(&mut self, time: Duration, budget: &Budget) -> Result<(), Stopped> {
        let began = Instant::now();
        self.rounds += 1;
        let board = self.boards[self.rounds % 2].clone();
        let share = knob("SHARE", 0.3);
        let beam = Beam::new(&board, budget)?.run(
            time.mul_f64(share),
            self.depth.min(self.best.len()),
            self.best.len(),
        );
        (self.depth, self.nodes) = (beam.depth, self.nodes + beam.nodes);
        if knob("V", 0.0) > 0.0 {
            eprintln!(
                "round {time:?}: beam {:?} depth {} nodes {} sol {:?} best {}",
                began.elapsed(),
                beam.depth,
                beam.nodes,
                beam.solution.as_ref().map(Vec::len),
                self.best.len()
            );
        }
        if let Some(solution) = beam.solution {
            self.offer(solution);
        }
        let mut skeleton = beam.skeleton;
        if board.after(&skeleton).is_odd() {
            return Ok(());
        }
        let mut annealer = Annealer::new(&board, skeleton, self.rng.fork());
        skeleton = annealer
            .run(time.saturating_sub(began.elapsed()).max(Duration::from_micros(1)), budget)?;
        self.nodes += annealer.nodes;
        let end = board.after(&skeleton);
        if end.misplaced().count() <= 40 {
            self.offer(cycles::insert(&board, skeleton));
        } else {
            self.offer(simplified(board.shape(), skeleton.into_iter().chain(construct(&end))));
        }
        Ok(())
    }

    fn offer(&mut self, solution: Vec<Move>) {
        if solution.len() < self.best.len() {
            self.best = if self.rounds % 2 == 0 { solution } else { inverse(&solution).collect() };
        }
    }
}
