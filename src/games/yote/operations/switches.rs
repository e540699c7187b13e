//! The rules as requests and results spell them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::yote::rules::{Blocked, Bonus, Preset, QuietResult, Rules};
use crate::games::yote::text::RulesLine;
use crate::input::{Invalid, Shorthand, deserialize, schemas};

/// A preset, and the switches that differ from it.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = YoteRuleChanges)]
struct Changes {
    /// The rules that the other switches change. The default is standard.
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
    quiet_result: Option<QuietResult>,
    /// How a game ends when the player to move has no move.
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

impl Changes {
    fn apply(&self) -> Result<Rules, Invalid> {
        let base = self.preset.unwrap_or_default().rules();
        base.with_bonus(self.bonus.unwrap_or(base.bonus()))
            .with_bonus_from_reserve(self.bonus_from_reserve.unwrap_or(base.bonus_from_reserve()))
            .with_multi_jump(self.multi_jump.unwrap_or(base.multi_jump()))
            .with_quiet_result(self.quiet_result.unwrap_or(base.quiet_result()))
            .with_blocked(self.blocked.unwrap_or(base.blocked()))
            .with_size(self.height.unwrap_or(base.height()), self.width.unwrap_or(base.width()))?
            .with_stones(self.stones.unwrap_or(base.stones()))?
            .with_draw_at(self.draw_at.unwrap_or(base.draw_at()))?
            .with_quiet_limit(self.quiet_limit.unwrap_or(base.quiet_limit()))
    }
}

/// Why the text of `--rules` was refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadRulesFlag {
    #[error("--rules is not valid JSON")]
    NotJson(#[source] serde_json::Error),
    #[error("--rules")]
    NotRules(#[source] Invalid),
}

impl Switches {
    /// Reads what a user typed after `--rules`: a JSON object, or rules as a record has them.
    pub fn from_flag(text: &str) -> Result<Self, BadRulesFlag> {
        let rules: Value = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).map_err(BadRulesFlag::NotJson)?
        } else if text.contains('=') {
            let RulesLine(rules) = RulesLine::read(text).map_err(BadRulesFlag::NotRules)?;
            json!(WireRules::from(&rules))
        } else {
            text.into()
        };
        deserialize(&rules).map_err(BadRulesFlag::NotRules)
    }

    /// Replaces those of the three switches that are given.
    pub fn resize(&mut self, height: Option<u32>, width: Option<u32>, stones: Option<u32>) {
        let changes = &mut self.0;
        changes.height = height.or(changes.height);
        changes.width = width.or(changes.width);
        changes.stones = stones.or(changes.stones);
    }

    /// Faults point into `/rules`.
    pub fn resolve(&self) -> Result<Rules, Invalid> {
        self.0.apply().map_err(|fault| fault.at("/rules"))
    }
}

impl PartialSchema for Switches {
    fn schema() -> RefOr<Schema> {
        schemas::one_of::<Preset, Changes>("A preset's name, or an object of switches.")
    }
}

impl ToSchema for Switches {
    fn name() -> std::borrow::Cow<'static, str> {
        "YoteSwitches".into()
    }

    fn schemas(all: &mut Vec<(String, RefOr<Schema>)>) {
        schemas::register::<Changes>(all);
    }
}

/// The rules in full.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteRules)]
pub(crate) struct WireRules {
    height: u8,
    width: u8,
    stones: u8,
    bonus: Bonus,
    bonus_from_reserve: bool,
    multi_jump: bool,
    draw_at: u8,
    quiet_limit: u32,
    quiet_result: QuietResult,
    blocked: Blocked,
}

impl From<&Rules> for WireRules {
    fn from(rules: &Rules) -> Self {
        Self {
            height: rules.height,
            width: rules.width,
            stones: rules.stones,
            bonus: rules.bonus,
            bonus_from_reserve: rules.bonus_from_reserve,
            multi_jump: rules.multi_jump,
            draw_at: rules.draw_at,
            quiet_limit: rules.quiet_limit,
            quiet_result: rules.quiet_result,
            blocked: rules.blocked,
        }
    }
}

/// Only for rules that we wrote ourselves, as nothing is checked.
impl From<WireRules> for Rules {
    fn from(rules: WireRules) -> Self {
        Self {
            height: rules.height,
            width: rules.width,
            stones: rules.stones,
            bonus: rules.bonus,
            bonus_from_reserve: rules.bonus_from_reserve,
            multi_jump: rules.multi_jump,
            draw_at: rules.draw_at,
            quiet_limit: rules.quiet_limit,
            quiet_result: rules.quiet_result,
            blocked: rules.blocked,
        }
    }
}
