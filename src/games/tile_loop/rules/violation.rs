//! Checking moves that claim to solve a puzzle.

use super::board::Board;
use super::moves::Move;
use super::puzzle::Puzzle;

/// Why some moves are no solution. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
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

impl Violation {
    /// A stable name for the kind of fault, such as `not-solved`.
    pub fn code(&self) -> &str {
        match self {
            Self::IllegalMove { .. } => "illegal-move",
            Self::NotSolved { .. } => "not-solved",
            Self::TooManyMoves { .. } => "too-many-moves",
        }
    }
}

/// Replays moves, and lists what keeps them from being a solution: nothing, if they are one.
/// A move that cannot be made is the only violation listed.
pub fn verify(puzzle: &Puzzle, moves: &[Move]) -> Vec<Violation> {
    let is_off_board = |step: &Move| step.line() >= puzzle.shape().lines(step.axis);
    match moves.iter().position(is_off_board) {
        Some(index) => vec![Violation::IllegalMove { index }],
        None => puzzle.check_end(&puzzle.start.after(moves), moves.len()),
    }
}

impl Puzzle {
    /// As [`verify`], for one who has already replayed `made` moves.
    pub(crate) fn check_end(&self, reached: &Board, made: usize) -> Vec<Violation> {
        let mut violations = Vec::new();
        let pairs = reached.tiles().zip(self.goal.tiles());
        let misplaced = pairs.filter(|(found, wanted)| found != wanted).count();
        if misplaced > 0 {
            violations.push(Violation::NotSolved { misplaced });
        }
        if let Some(limit) = self.limit()
            && made > limit
        {
            violations.push(Violation::TooManyMoves { limit, made });
        }
        violations
    }
}
