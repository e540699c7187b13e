//! The `rules` of a request.

use serde::Deserialize;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::battleship::rules::{Preset, Rules};
use crate::input::{Invalid, Shorthand, schemas};

/// A preset, and the switches that differ from it.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BattleshipRuleChanges)]
struct Changes {
    /// The rules that the other switches change. The default is classic.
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
        self.0.apply().map_err(|fault| fault.at("/rules"))
    }
}

impl Changes {
    fn apply(self) -> Result<Rules, Invalid> {
        let base = self.preset.unwrap_or_default().rules();
        let height = self.height.unwrap_or(base.height());
        let width = self.width.unwrap_or(base.width());
        let touching = self.touching.unwrap_or(base.touching());
        let announce_sunk = self.announce_sunk.unwrap_or(base.announce_sunk());
        let fleet = self.fleet.unwrap_or_else(|| base.fleet().to_vec());
        let rules = base.with_size(height, width)?.with_fleet(&fleet)?;
        Ok(rules.with_touching(touching).with_announce_sunk(announce_sunk))
    }
}

impl PartialSchema for Switches {
    fn schema() -> RefOr<Schema> {
        let description = "A preset, of which classic is the default, or an object of switches.";
        schemas::one_of::<Preset, Changes>(description)
    }
}

impl ToSchema for Switches {
    fn name() -> std::borrow::Cow<'static, str> {
        "BattleshipRules".into()
    }

    fn schemas(all: &mut Vec<(String, RefOr<Schema>)>) {
        schemas::register::<Changes>(all);
    }
}
