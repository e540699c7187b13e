//! The rules and their presets, and the things that they speak of.

mod cells;
mod game;
mod history;
mod ship;
mod shot;

pub(super) use cells::{Cell, Cells, MAX_CELLS, MAX_SIDE, by_rows};
pub(super) use game::{Game, Mark};
pub(super) use history::History;
use serde::{Deserialize, Serialize};
pub(super) use ship::{Direction, RawShip, Ship, cells_of};
pub(super) use shot::{Heard, Shot, ShotResult};
use utoipa::openapi::{OneOfBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::input::{Invalid, Shorthand, Size, within};

/// The rules in full.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Rules {
    pub height: usize,
    pub width: usize,
    /// The ships' lengths, longest first.
    pub fleet: Vec<usize>,
    pub touching: bool,
    pub announce_sunk: bool,
}

impl Rules {
    pub fn size(&self) -> Size {
        Size { height: self.height, width: self.width }
    }

    /// The water that must lie between two ships.
    pub fn margin(&self) -> usize {
        usize::from(!self.touching)
    }

    pub fn ship_cells(&self) -> usize {
        self.fleet.iter().sum()
    }
}

/// A named set of rules.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipPreset)]
pub(crate) enum Preset {
    Small,
    #[default]
    Classic,
    Russian,
}

impl Preset {
    pub fn rules(self) -> Rules {
        let (side, fleet, touching, announce_sunk) = match self {
            Self::Small => (6, vec![2, 2, 2], true, false),
            Self::Classic => (10, vec![5, 4, 3, 3, 2], true, true),
            Self::Russian => (10, vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false, true),
        };
        Rules { height: side, width: side, fleet, touching, announce_sunk }
    }
}

/// A preset, and the switches that differ from it.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Changes {
    /// The rules that the other switches change. The default is classic.
    #[schema(inline)]
    preset: Option<Preset>,
    /// Rows.
    #[schema(minimum = 1, maximum = 16)]
    height: Option<usize>,
    /// Columns.
    #[schema(minimum = 1, maximum = 16)]
    width: Option<usize>,
    /// The ships' lengths, each from 1 to 16.
    #[schema(min_items = 1, max_items = 256)]
    fleet: Option<Vec<usize>>,
    /// Whether ships may touch. If not, they may not even at a corner.
    touching: Option<bool>,
    /// Whether the shot that completes a ship is told so, with its length.
    announce_sunk: Option<bool>,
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
    pub fn resolve(self) -> Result<Rules, Invalid> {
        let Changes { preset, height, width, fleet, touching, announce_sunk } = self.0;
        let base = preset.unwrap_or_default().rules();
        Ok(Rules {
            height: within(height.unwrap_or(base.height), 1..=MAX_SIDE, "/rules/height")?,
            width: within(width.unwrap_or(base.width), 1..=MAX_SIDE, "/rules/width")?,
            fleet: sorted(fleet.unwrap_or(base.fleet)).map_err(|fault| fault.at("/rules/fleet"))?,
            touching: touching.unwrap_or(base.touching),
            announce_sunk: announce_sunk.unwrap_or(base.announce_sunk),
        })
    }
}

fn sorted(mut fleet: Vec<usize>) -> Result<Vec<usize>, Invalid> {
    if !(1..=MAX_CELLS).contains(&fleet.len()) {
        let detail = format!("a fleet has from 1 to {MAX_CELLS} ships, not {}", fleet.len());
        return Err(Invalid::new("out-of-range", detail));
    }
    if let Some(index) = fleet.iter().position(|length| !(1..=MAX_SIDE).contains(length)) {
        let detail = format!("a ship's length is from 1 to {MAX_SIDE}, not {}", fleet[index]);
        return Err(Invalid::new("out-of-range", detail).at(format!("/{index}")));
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

impl PartialSchema for Switches {
    fn schema() -> RefOr<Schema> {
        let either = OneOfBuilder::new().item(Preset::schema()).item(Changes::schema());
        let description = "small, classic (the default), russian, or an object of switches.";
        Schema::from(either.description(Some(description))).into()
    }
}

impl ToSchema for Switches {
    fn name() -> std::borrow::Cow<'static, str> {
        "BattleshipRules".into()
    }
}
