//! A puzzle in the middle of being solved by hand.

use super::hint::{Hint, check_cells};
use super::numbering::Numbering;
use super::puzzle::Puzzle;
use crate::input::Invalid;

/// A puzzle with a player's marks, which are on the board but may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    puzzle: Puzzle,
    marks: Vec<Hint>,
    numbering: Numbering,
}

impl Position {
    /// The order of `marks` matters only where they conflict: the later one is blamed.
    ///
    /// # Errors
    ///
    /// If a mark is off the board, there are over 4,096, or the puzzle is a variant.
    pub fn new(puzzle: Puzzle, marks: &[Hint]) -> Result<Self, Invalid> {
        puzzle.require_plain().map_err(|fault| fault.at("/puzzle"))?;
        let cells = marks.iter().map(|mark| mark.cell());
        check_cells(cells, puzzle.size()).map_err(|fault| fault.at("/marks"))?;
        Ok(Self { puzzle, marks: marks.to_vec(), numbering: Numbering::FromZero })
    }

    /// Makes the sentences of advice count rows and columns from 1. Its cells still count from 0.
    #[must_use]
    pub fn numbered_from_one(self) -> Self {
        Self { numbering: Numbering::FromOne, ..self }
    }

    /// The puzzle as it was set, without the marks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The marks, in the order given.
    pub fn marks(&self) -> &[Hint] {
        &self.marks
    }

    pub(crate) fn numbering(&self) -> Numbering {
        self.numbering
    }
}
