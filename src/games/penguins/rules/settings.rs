//! The settings of a game.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::board::{Board, SEATS};
use crate::input::{Invalid, Size, within};

/// `original` is the Spin model's game. `repaired` also uses up a slingshot whose owner cannot
/// throw, and snowshoes chosen off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PenguinsVariant)]
#[non_exhaustive]
pub enum Variant {
    /// The Spin model's game, in which a card can be left armed.
    Original,
    /// Every armed card is used within its turn.
    Repaired,
}

/// The settings of a game, always in range.
///
/// The default is the original game for 4 penguins on 3x3, won at 3 points and tied above 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) board: Board,
    pub(crate) penguins: usize,
    pub(crate) variant: Variant,
    pub(crate) points_to_win: u8,
    pub(crate) tie_limit: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            board: Board { side: 3 },
            penguins: SEATS,
            variant: Variant::Original,
            points_to_win: 3,
            tie_limit: 5,
        }
    }
}

impl Rules {
    pub(crate) const SIDES: [usize; 4] = [3, 5, 7, 9];
    /// The last turn adds at most 3, so a score is below 64.
    const MAX_POINTS_IN_PLAY: u32 = 60;

    /// Sets the side of the square board.
    ///
    /// # Errors
    ///
    /// Unless it is 3, 5, 7 or 9.
    pub fn with_board(self, side: usize) -> Result<Self, Invalid> {
        if !Self::SIDES.contains(&side) {
            let detail = format!("board must be 3, 5, 7 or 9, not {side}");
            return Err(Invalid::new("out-of-range", detail).at("/board"));
        }
        Ok(Self { board: Board { side: side as u8 }, ..self })
    }

    /// Sets the number of penguins.
    ///
    /// # Errors
    ///
    /// Unless it is from 2 to 4.
    pub fn with_penguins(self, penguins: usize) -> Result<Self, Invalid> {
        Ok(Self { penguins: within(penguins, 2..=SEATS, "/penguins")?, ..self })
    }

    /// Chooses between the original rules and the repaired ones.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Sets the points with which a sole leader has won.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 60.
    pub fn with_points_to_win(self, points: u32) -> Result<Self, Invalid> {
        let points = within(points, 1..=Self::MAX_POINTS_IN_PLAY, "/points_to_win")?;
        Ok(Self { points_to_win: points as u8, ..self })
    }

    /// Sets the points above which a shared lead ends the game as a tie.
    ///
    /// # Errors
    ///
    /// If it is above 60.
    pub fn with_tie_limit(self, points: u32) -> Result<Self, Invalid> {
        let points = within(points, 0..=Self::MAX_POINTS_IN_PLAY, "/tie_limit")?;
        Ok(Self { tie_limit: points as u8, ..self })
    }

    pub(crate) fn seats(&self) -> Range<usize> {
        0..self.penguins
    }

    /// No score passes this: the most in a game that goes on, and a ball through all the others.
    pub(crate) fn most_points(&self) -> u8 {
        (self.points_to_win - 1).max(self.tie_limit) + self.penguins as u8 - 1
    }

    pub(crate) fn size(&self) -> Size {
        Size { height: self.board.side.into(), width: self.board.side.into() }
    }
}

#[cfg(test)]
impl Rules {
    pub(crate) fn of(side: usize, penguins: usize, variant: Variant) -> Self {
        let rules = Self::default().with_board(side).unwrap();
        rules.with_penguins(penguins).unwrap().with_variant(variant)
    }
}
