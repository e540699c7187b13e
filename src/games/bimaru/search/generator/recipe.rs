//! What kind of puzzle to make.

use crate::games::bimaru::rules::{MAX_SIDE, check_fleet, standard_fleet};
use crate::games::bimaru::search::deduction::Difficulty;
use crate::input::{Invalid, Size, within};

/// What kind of puzzle to make. The default is a medium 10x10 with the standard fleet, 4, 3, 3, 2,
/// 2, 2, 1, 1, 1, 1, and every clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) size: Size,
    /// Longest first.
    pub(super) fleet: Vec<usize>,
    pub(super) difficulty: Difficulty,
    pub(super) hidden_clues: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: Size { height: Self::USUAL_SIDE, width: Self::USUAL_SIDE },
            fleet: standard_fleet(),
            difficulty: Difficulty::default(),
            hidden_clues: 0,
        }
    }
}

impl Recipe {
    pub(crate) const USUAL_SIDE: usize = 10;

    /// The default recipe, on a board of this size.
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 32.
    pub fn new(height: usize, width: usize) -> Result<Self, Invalid> {
        within(height, 1..=MAX_SIDE, "/height")?;
        within(width, 1..=MAX_SIDE, "/width")?;
        Ok(Self { size: Size { height, width }, ..Self::default() })
    }

    /// Uses ships of these lengths. Whether they fit the board is for the search to find.
    ///
    /// # Errors
    ///
    /// If there are over 1,024 ships, or a length is 0 or over a million.
    pub fn with_fleet(self, fleet: &[usize]) -> Result<Self, Invalid> {
        Ok(Self { fleet: check_fleet(fleet.to_vec())?, ..self })
    }

    /// Asks for exactly this grade.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Leaves out this many of the row and column clues.
    ///
    /// # Errors
    ///
    /// If the board has fewer.
    pub fn with_hidden_clues(self, hidden_clues: usize) -> Result<Self, Invalid> {
        within(hidden_clues, 0..=self.size.height + self.size.width, "/hidden_clues")?;
        Ok(Self { hidden_clues, ..self })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }
}
