//! Checking moves that claim to solve a puzzle.

use super::board::Board;
use super::moves::Move;
use super::puzzle::Puzzle;

/// Why some moves are no solution. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A move shifts a line that the board does not have.
    #[error("move {index} shifts a line that is not on the board")]
    #[non_exhaustive]
    IllegalMove {
        /// The move's place in the sequence, from 0.
        index: usize,
    },
    /// The moves do not reach the goal.
    #[error("the moves leave {misplaced} tiles out of place")]
    #[non_exhaustive]
    NotSolved {
        /// The tiles that end in the wrong cell.
        misplaced: usize,
    },
    /// There are more moves than the puzzle allows.
    #[error("the limit is {limit}, but the moves number {made}")]
    #[non_exhaustive]
    TooManyMoves {
        /// The puzzle's `max_moves`.
        limit: usize,
        /// How many moves there are.
        made: usize,
    },
}

impl Puzzle {
    /// Replays moves, and lists what keeps them from being a solution: nothing, if they are one.
    /// A move that cannot be made is the only flaw listed.
    pub fn check(&self, moves: &[Move]) -> Vec<Flaw> {
        let is_off_board = |step: &Move| step.line() >= self.shape().lines(step.axis);
        match moves.iter().position(is_off_board) {
            Some(index) => vec![Flaw::IllegalMove { index }],
            None => self.check_end(&self.start.after(moves), moves.len()),
        }
    }

    /// As [`check`](Self::check), for one who has already replayed `made` moves.
    pub(crate) fn check_end(&self, reached: &Board, made: usize) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let pairs = reached.tiles().zip(self.goal.tiles());
        let misplaced = pairs.filter(|(found, wanted)| found != wanted).count();
        if misplaced > 0 {
            flaws.push(Flaw::NotSolved { misplaced });
        }
        if let Some(limit) = self.limit()
            && made > limit
        {
            flaws.push(Flaw::TooManyMoves { limit, made });
        }
        flaws
    }
}
