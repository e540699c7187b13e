//! What kind of puzzle to make.

use std::ops::RangeInclusive;

use crate::games::bimaru::rules::{MAX_SIDE, auto_fleet, check_fleet, standard_fleet};
use crate::games::bimaru::search::deduction::Difficulty;
use crate::input::{Invalid, Size, within};

const ANY_SCORE: RangeInclusive<u32> = 0..=u32::MAX;

/// What kind of puzzle to make. The default is a medium 10x10 with the standard fleet, 4, 3, 3, 2,
/// 2, 2, 1, 1, 1, 1, and every clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) size: Size,
    /// Longest first.
    pub(super) fleet: Vec<usize>,
    difficulty: Option<Difficulty>,
    pub(super) scores: RangeInclusive<u32>,
    pub(super) hidden_clues: usize,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            size: Size { height: Self::USUAL_SIDE, width: Self::USUAL_SIDE },
            fleet: standard_fleet(),
            difficulty: None,
            scores: ANY_SCORE,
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

    /// Uses a fleet that suits the board: it fills 15% to 35% of any that has three cells or more.
    #[must_use]
    pub fn with_auto_fleet(self) -> Self {
        Self { fleet: auto_fleet(self.size), ..self }
    }

    /// Asks for exactly this grade.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Asks for a [score](crate::bimaru::Grade::score) in this range. Unless a grade is asked for
    /// too, any will do.
    ///
    /// # Errors
    ///
    /// If the range is empty.
    pub fn with_scores(self, scores: RangeInclusive<u32>) -> Result<Self, Invalid> {
        if scores.is_empty() {
            let detail =
                format!("min_score, {}, is above max_score, {}", scores.start(), scores.end());
            return Err(Invalid::new("out-of-range", detail).at("/min_score"));
        }
        Ok(Self { scores, ..self })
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

    pub(crate) fn fleet(&self) -> &[usize] {
        &self.fleet
    }

    /// Whether it asks for a grade or a score, and does not leave them to the default.
    pub(crate) fn says_how_hard(&self) -> bool {
        self.difficulty.is_some() || self.asks_for_a_score()
    }

    pub(super) fn asks_for_a_score(&self) -> bool {
        self.scores != ANY_SCORE
    }

    /// The grades that would do.
    pub(super) fn grades(&self) -> Vec<Difficulty> {
        match self.difficulty {
            None if self.asks_for_a_score() => Difficulty::ALL.to_vec(),
            asked => vec![asked.unwrap_or_default()],
        }
    }
}
