//! The request that `analyze` and `move` share.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::switches::Switches;
use crate::games::battleship::rules::{History, RawShot};
use crate::games::battleship::text::ShotLists;
use crate::input::{Invalid, read_all};
use crate::operation::{Instance, Readings, fields_of};
use crate::search::Seed;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    #[serde(default)]
    rules: Switches,
    /// The shots so far, in order, each with its result.
    #[serde(default)]
    #[schema(max_items = 256)]
    shots: Vec<RawShot>,
    /// The same seed draws the same samples, and breaks ties the same way.
    seed: Option<Seed>,
}

/// A game in progress, as the player knows it.
pub(crate) struct Situation {
    pub(super) history: History,
    pub(super) seed: Seed,
}

impl Situation {
    pub(super) fn new(question: Question) -> Result<Self, Invalid> {
        let history = History::from_raw(question.rules.resolve()?, &question.shots)?;
        Ok(Self { history, seed: question.seed.unwrap_or_else(Seed::random) })
    }

    pub(super) fn instance(&self) -> Instance {
        let mut shots: Vec<RawShot> = self.history.shots().map(RawShot::from).collect();
        let rules = self.history.rules();
        // Order matters only to sinkings.
        if !rules.announce_sunk() {
            shots.sort_by_key(|shot| (shot.row, shot.column));
        }
        let rules = json!({
            "height": rules.height(),
            "width": rules.width(),
            "fleet": rules.fleet(),
            "touching": rules.touching(),
            "announce_sunk": rules.announce_sunk(),
        });
        Instance::of(&json!({ "rules": rules, "shots": shots }))
    }
}

/// Reads text into a request's `shots`. A stored job echoes them with every field, even a `null`.
pub(super) fn read_fields(text: &str) -> Readings<'_> {
    let fields = |shots: Vec<RawShot>| {
        fields_of("shots", &shots.into_iter().map(in_full).collect::<Value>())
    };
    Box::new(read_all::<ShotLists>(text).map(move |reading| reading.map(fields)))
}

fn in_full(RawShot { row, column, result, length }: RawShot) -> Value {
    json!({ "row": row, "column": column, "result": result, "length": length })
}
