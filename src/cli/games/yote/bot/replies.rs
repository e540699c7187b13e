//! The parts of the arena's replies that a bot reads.

use std::collections::HashMap;

use serde::Deserialize;

use crate::games::yote::{Colour, WireClock, WireOutcome, WireRules};

#[derive(Deserialize)]
pub(super) struct Seated {
    #[serde(flatten)]
    pub game: ArenaGame,
    pub side: Colour,
    pub seat: String,
}

#[derive(Deserialize)]
pub(super) struct ArenaGame {
    pub id: String,
    status: String,
    pub players: HashMap<Colour, Option<String>>,
    pub rules: WireRules,
    pub clock: WireClock,
    pub moves: Vec<String>,
    pub remaining_ms: HashMap<Colour, u64>,
    pub outcome: Option<WireOutcome>,
}

impl ArenaGame {
    pub fn is_waiting(&self) -> bool {
        self.status == "waiting"
    }

    pub fn is_over(&self) -> bool {
        !self.is_waiting() && self.status != "playing"
    }

    pub fn player(&self, side: Colour) -> &str {
        self.players.get(&side).and_then(Option::as_deref).unwrap_or("nobody")
    }

    pub fn remaining_ms(&self, side: Colour) -> u64 {
        self.remaining_ms.get(&side).copied().unwrap_or_default()
    }
}

#[derive(Deserialize)]
pub(super) struct Ratings {
    pub entries: Vec<Rating>,
}

#[derive(Deserialize)]
pub(super) struct Rating {
    pub rank: u64,
    pub rating: f64,
    pub deviation: f64,
    pub games: u64,
}
