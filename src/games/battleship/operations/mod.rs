//! The four operations, and the request that two of them share.

mod analyze;
mod choose_shot;
mod trace;
mod verify;

pub(super) use analyze::Analyze;
pub(super) use choose_shot::ChooseShot;
use serde::Deserialize;
use serde_json::json;
pub(super) use trace::Trace;
use utoipa::ToSchema;
pub(super) use verify::Verify;

use super::rules::{History, Shot, Switches};
use crate::input::Invalid;
use crate::operation::Instance;
use crate::search::Seed;

/// The longest list of ships, shots or boards. A game has at most 256 strikes.
const LONGEST_LIST: usize = 1000;

fn check_length<T>(list: Option<&Vec<T>>, name: &str) -> Result<(), Invalid> {
    if list.is_none_or(|list| list.len() <= LONGEST_LIST) {
        return Ok(());
    }
    let detail = format!("there may be up to {LONGEST_LIST} {name}");
    Err(Invalid::new("too-large", detail).at(format!("/{name}")))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    #[serde(default)]
    rules: Switches,
    /// The shots so far, in order, each with its result.
    #[serde(default)]
    #[schema(max_items = 256)]
    shots: Vec<Shot>,
    /// The same seed draws the same samples, and breaks ties the same way.
    seed: Option<Seed>,
}

/// A game in progress, as the player knows it.
pub(crate) struct Situation {
    history: History,
    seed: Seed,
}

impl Situation {
    fn new(question: Question) -> Result<Self, Invalid> {
        let history = History::new(question.rules.resolve()?, &question.shots)?;
        Ok(Self { history, seed: question.seed.unwrap_or_else(Seed::random) })
    }

    fn instance(&self) -> Instance {
        let mut shots: Vec<Shot> = self.history.shots().collect();
        // Order matters only to sinkings.
        if !self.history.rules.announce_sunk {
            shots.sort_by_key(|shot| (shot.row, shot.column));
        }
        Instance::of(&json!({ "rules": self.history.rules, "shots": shots }))
    }
}
