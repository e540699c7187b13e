//! The rule switches and their presets.

use serde::{Deserialize, Serialize};
use utoipa::openapi::{OneOfBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::grid::AnyGrid;
use crate::input::{Invalid, Shorthand, Size, within};

const MAX_CELLS: u32 = 128;

/// A named set of rules.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YotePreset)]
enum Preset {
    #[default]
    Standard,
    Basic,
    Extended,
}

/// Whether each jump removes one more enemy stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteBonus)]
pub(crate) enum Bonus {
    Required,
    Optional,
    None,
}

/// How a game ends at the quiet limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteQuietResult)]
pub(crate) enum QuietResult {
    Draw,
    MostStones,
}

/// How a game ends when the player to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteBlocked)]
pub(crate) enum Blocked {
    MostStones,
    Loses,
}

/// The rules in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteRules)]
pub(crate) struct Rules {
    pub height: u8,
    pub width: u8,
    pub stones: u8,
    pub bonus: Bonus,
    pub bonus_from_reserve: bool,
    pub multi_jump: bool,
    pub draw_at: u8,
    pub quiet_limit: u32,
    pub quiet_result: QuietResult,
    pub blocked: Blocked,
}

impl Rules {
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
    pub const BASIC: Self = Self { bonus: Bonus::None, draw_at: 0, ..Self::STANDARD };
    pub const EXTENDED: Self = Self { bonus: Bonus::Optional, multi_jump: true, ..Self::STANDARD };

    pub fn size(&self) -> Size {
        Size { height: self.height.into(), width: self.width.into() }
    }

    pub fn grid(&self) -> AnyGrid {
        AnyGrid::new(self.height, self.width)
    }

    /// The quiet plies that may follow `quiet` of them before the game ends.
    pub fn quiet_plies_left(&self, quiet: u32) -> u32 {
        if self.quiet_limit == 0 { u32::MAX } else { self.quiet_limit.saturating_sub(quiet) }
    }
}

/// A preset, and the switches that differ from it.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Changes {
    /// The rules that the other switches change. The default is standard.
    #[schema(inline)]
    preset: Option<Preset>,
    /// Rows; the board may have up to 128 cells.
    #[schema(minimum = 2, maximum = 16)]
    height: Option<u32>,
    /// Columns.
    #[schema(minimum = 2, maximum = 16)]
    width: Option<u32>,
    /// Each player's stones at the start.
    #[schema(minimum = 1, maximum = 64)]
    stones: Option<u32>,
    /// Whether each jump removes one more enemy stone.
    #[schema(inline)]
    bonus: Option<Bonus>,
    /// Whether a bonus may be a stone from the reserve.
    bonus_from_reserve: Option<bool>,
    /// Whether a stone may jump on after a jump.
    multi_jump: Option<bool>,
    /// The game is drawn once both players have at most this many stones.
    #[schema(maximum = 64)]
    draw_at: Option<u32>,
    /// The game ends after this many plies with no drop or capture; 0 is no limit.
    #[schema(maximum = 1_000_000)]
    quiet_limit: Option<u32>,
    /// How a game ends at the quiet limit.
    #[schema(inline)]
    quiet_result: Option<QuietResult>,
    /// How a game ends when the player to move has no move.
    #[schema(inline)]
    blocked: Option<Blocked>,
}

pub(crate) const PRESET: Shorthand = Shorthand { field: "rules", key: "preset" };

fn preset_or_switches<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Changes, D::Error> {
    PRESET.deserialize(from)
}

/// The `rules` of a request: a preset's name, or an object of switches.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Switches(#[serde(deserialize_with = "preset_or_switches")] Changes);

impl Switches {
    /// Faults point into `/rules`.
    pub fn resolve(&self) -> Result<Rules, Invalid> {
        let changes = &self.0;
        let base = match changes.preset.unwrap_or_default() {
            Preset::Standard => Rules::STANDARD,
            Preset::Basic => Rules::BASIC,
            Preset::Extended => Rules::EXTENDED,
        };
        let height = within(changes.height.unwrap_or(base.height.into()), 2..=16, "/rules/height")?;
        let width = within(changes.width.unwrap_or(base.width.into()), 2..=16, "/rules/width")?;
        if height * width > MAX_CELLS {
            let detail = format!("a board has up to {MAX_CELLS} cells, not {}", height * width);
            return Err(Invalid::new("out-of-range", detail).at("/rules"));
        }
        let stones = changes.stones.unwrap_or(base.stones.into());
        let draw_at = changes.draw_at.unwrap_or(base.draw_at.into());
        let quiet_limit = changes.quiet_limit.unwrap_or(base.quiet_limit);
        Ok(Rules {
            height: height as u8,
            width: width as u8,
            stones: within(stones, 1..=64, "/rules/stones")? as u8,
            bonus: changes.bonus.unwrap_or(base.bonus),
            bonus_from_reserve: changes.bonus_from_reserve.unwrap_or(base.bonus_from_reserve),
            multi_jump: changes.multi_jump.unwrap_or(base.multi_jump),
            draw_at: within(draw_at, 0..=64, "/rules/draw_at")? as u8,
            quiet_limit: within(quiet_limit, 0..=1_000_000, "/rules/quiet_limit")?,
            quiet_result: changes.quiet_result.unwrap_or(base.quiet_result),
            blocked: changes.blocked.unwrap_or(base.blocked),
        })
    }
}

impl PartialSchema for Switches {
    fn schema() -> RefOr<Schema> {
        let either = OneOfBuilder::new().item(Preset::schema()).item(Changes::schema());
        Schema::from(either.description(Some("A preset's name, or an object of switches."))).into()
    }
}

impl ToSchema for Switches {
    fn name() -> std::borrow::Cow<'static, str> {
        "YoteSwitches".into()
    }
}
