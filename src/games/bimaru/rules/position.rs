//! A puzzle in the middle of being solved by hand.

use super::hint::{Hint, check_cells};
use super::puzzle::Puzzle;
use crate::input::Invalid;

/// A puzzle with a player's marks, which are on the board but may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    puzzle: Puzzle,
    marks: Vec<Hint>,
}

impl Position {
    /// The order of `marks` matters only where they conflict: the later one is blamed.
    ///
    /// # Errors
    ///
    /// If a mark is off the board, or there are over 4,096.
    pub fn new(puzzle: Puzzle, marks: &[Hint]) -> Result<Self, Invalid> {
        check_cells(marks, puzzle.size()).map_err(|fault| fault.at("/marks"))?;
        Ok(Self { puzzle, marks: marks.to_vec() })
    }

    /// The puzzle as it was set, without the marks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The marks, in the order given.
    pub fn marks(&self) -> &[Hint] {
        &self.marks
    }
}
