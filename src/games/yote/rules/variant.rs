//! The variants of the game: the rule switches and their presets.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::AnyGrid;
use crate::input::{Invalid, Size, within};

const MAX_CELLS: u32 = 128;

/// Whether each jump removes one more enemy stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteBonus)]
#[non_exhaustive]
pub enum Bonus {
    /// It must, if there is a stone to remove.
    Required,
    /// It may.
    Optional,
    /// It never does.
    None,
}

/// How a game ends at the quiet limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteQuietResult)]
#[non_exhaustive]
pub enum QuietResult {
    /// It is drawn.
    Draw,
    /// The player with more stones wins, and equal stones draw.
    MostStones,
}

/// How a game ends when the player to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteBlocked)]
#[non_exhaustive]
pub enum Blocked {
    /// The player with more stones wins, and equal stones draw.
    MostStones,
    /// The blocked player loses.
    Loses,
}

/// A variant of the game. Start from a preset, and change what differs.
///
/// ```
/// use solvery::yote::Rules;
///
/// let rules = Rules::BASIC.with_size(4, 4)?.with_stones(6)?.with_multi_jump(true);
/// assert_eq!(rules.stones(), 6);
/// assert!(rules.with_size(12, 12).is_err());
/// # Ok::<(), solvery::Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) height: u8,
    pub(crate) width: u8,
    pub(crate) stones: u8,
    pub(crate) bonus: Bonus,
    pub(crate) bonus_from_reserve: bool,
    pub(crate) multi_jump: bool,
    pub(crate) draw_at: u8,
    pub(crate) quiet_limit: u32,
    pub(crate) quiet_result: QuietResult,
    pub(crate) blocked: Blocked,
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Rules {
    /// Five rows of six, twelve stones each, single jumps and a required bonus. Three stones each
    /// or fewer, or 100 quiet plies, are a draw.
    pub const STANDARD: Self = Self {
        height: 5,
        width: 6,
        stones: 12,
        bonus: Bonus::Required,
        bonus_from_reserve: false,
        multi_jump: false,
        draw_at: 3,
        quiet_limit: 100,
        quiet_result: QuietResult::Draw,
        blocked: Blocked::MostStones,
    };
    /// As [`STANDARD`](Self::STANDARD), with no bonus and no draw by few stones.
    pub const BASIC: Self = Self { bonus: Bonus::None, draw_at: 0, ..Self::STANDARD };
    /// As [`STANDARD`](Self::STANDARD), with chains of jumps and an optional bonus.
    pub const EXTENDED: Self = Self { bonus: Bonus::Optional, multi_jump: true, ..Self::STANDARD };

    /// Sets the board's rows and columns.
    ///
    /// # Errors
    ///
    /// Unless each is from 2 to 16, and the board has at most 128 cells.
    pub fn with_size(self, height: u32, width: u32) -> Result<Self, Invalid> {
        within(height, 2..=16, "/height")?;
        within(width, 2..=16, "/width")?;
        if height * width > MAX_CELLS {
            let detail = format!("a board has up to {MAX_CELLS} cells, not {}", height * width);
            return Err(Invalid::new("out-of-range", detail));
        }
        Ok(Self { height: height as u8, width: width as u8, ..self })
    }

    /// Sets each player's stones at the start.
    ///
    /// # Errors
    ///
    /// Unless they are from 1 to 64.
    pub fn with_stones(self, stones: u32) -> Result<Self, Invalid> {
        Ok(Self { stones: within(stones, 1..=64, "/stones")? as u8, ..self })
    }

    /// Draws the game once both players have at most this many stones.
    ///
    /// # Errors
    ///
    /// If that is more than 64.
    pub fn with_draw_at(self, stones: u32) -> Result<Self, Invalid> {
        Ok(Self { draw_at: within(stones, 0..=64, "/draw_at")? as u8, ..self })
    }

    /// Ends the game after this many plies with no drop or capture; 0 is no limit.
    ///
    /// # Errors
    ///
    /// If that is more than 1,000,000.
    pub fn with_quiet_limit(self, plies: u32) -> Result<Self, Invalid> {
        Ok(Self { quiet_limit: within(plies, 0..=1_000_000, "/quiet_limit")?, ..self })
    }

    /// Sets whether each jump removes one more enemy stone.
    #[must_use]
    pub fn with_bonus(self, bonus: Bonus) -> Self {
        Self { bonus, ..self }
    }

    /// Sets whether a bonus may be a stone from the reserve.
    #[must_use]
    pub fn with_bonus_from_reserve(self, bonus_from_reserve: bool) -> Self {
        Self { bonus_from_reserve, ..self }
    }

    /// Sets whether a stone may jump on after a jump.
    #[must_use]
    pub fn with_multi_jump(self, multi_jump: bool) -> Self {
        Self { multi_jump, ..self }
    }

    /// Sets how a game ends at the quiet limit.
    #[must_use]
    pub fn with_quiet_result(self, quiet_result: QuietResult) -> Self {
        Self { quiet_result, ..self }
    }

    /// Sets how a game ends when the player to move has no move.
    #[must_use]
    pub fn with_blocked(self, blocked: Blocked) -> Self {
        Self { blocked, ..self }
    }

    /// The board's rows.
    pub fn height(&self) -> u32 {
        self.height.into()
    }

    /// The board's columns.
    pub fn width(&self) -> u32 {
        self.width.into()
    }

    /// Each player's stones at the start.
    pub fn stones(&self) -> u32 {
        self.stones.into()
    }

    /// The game is drawn once both players have at most this many stones.
    pub fn draw_at(&self) -> u32 {
        self.draw_at.into()
    }

    /// The game ends after this many plies with no drop or capture; 0 is no limit.
    pub fn quiet_limit(&self) -> u32 {
        self.quiet_limit
    }

    /// Whether each jump removes one more enemy stone.
    pub fn bonus(&self) -> Bonus {
        self.bonus
    }

    /// Whether a bonus may be a stone from the reserve.
    pub fn bonus_from_reserve(&self) -> bool {
        self.bonus_from_reserve
    }

    /// Whether a stone may jump on after a jump.
    pub fn multi_jump(&self) -> bool {
        self.multi_jump
    }

    /// How a game ends at the quiet limit.
    pub fn quiet_result(&self) -> QuietResult {
        self.quiet_result
    }

    /// How a game ends when the player to move has no move.
    pub fn blocked(&self) -> Blocked {
        self.blocked
    }

    pub(crate) fn size(&self) -> Size {
        Size { height: self.height.into(), width: self.width.into() }
    }

    pub(crate) fn grid(&self) -> AnyGrid {
        AnyGrid::new(self.height, self.width)
    }

    /// The quiet plies that may follow `quiet` of them before the game ends.
    pub(crate) fn quiet_plies_left(&self, quiet: u32) -> u32 {
        if self.quiet_limit == 0 { u32::MAX } else { self.quiet_limit.saturating_sub(quiet) }
    }
}
