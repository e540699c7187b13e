//! A request for a game, and its checks.

use serde::Serialize;

use super::names::{read_guest, read_player, read_tournament};
use crate::games::{BoutClock, RulesRequest, Side, Terms};
use crate::input::Invalid;

/// As it was sent.
pub(crate) struct GameRequest {
    pub submitter: Option<String>,
    pub opponent: Option<String>,
    pub side: Option<Side>,
    pub rules: Option<RulesRequest>,
    pub clock: Option<BoutClock>,
    pub tournament: Option<String>,
}

/// A request that is known to be right. Idempotency keys hold a hash of its JSON.
#[derive(Serialize)]
pub(crate) struct Wish {
    pub(super) player: String,
    pub(super) occasion: Occasion,
}

#[derive(Serialize)]
pub(super) enum Occasion {
    Casual(Casual),
    Tournament(String),
}

#[derive(Serialize)]
pub(super) struct Casual {
    pub opponent: Option<String>,
    pub side: Option<Side>,
    pub terms: Terms,
}

impl GameRequest {
    /// An API key's name replaces the submitter.
    pub fn validate(self, key_name: Option<&str>) -> Result<Wish, Invalid> {
        let name = key_name.or(self.submitter.as_deref()).ok_or_else(|| {
            Invalid::new("missing-field", "a game needs your name in submitter").at("/submitter")
        })?;
        let player = read_guest(name, "/submitter")?;
        let occasion = match &self.tournament {
            Some(name) => {
                self.check_only_tournament()?;
                Occasion::Tournament(read_tournament(name, "/tournament")?)
            }
            None => Occasion::Casual(self.into_casual(&player)?),
        };
        Ok(Wish { player, occasion })
    }

    fn check_only_tournament(&self) -> Result<(), Invalid> {
        let fields = [
            ("opponent", self.opponent.is_some()),
            ("side", self.side.is_some()),
            ("rules", self.rules.is_some()),
            ("clock", self.clock.is_some()),
        ];
        let Some((field, _)) = fields.into_iter().find(|&(_, is_given)| is_given) else {
            return Ok(());
        };
        let detail = format!("a tournament sets the {field}, so leave that out");
        Err(Invalid::new("invalid-value", detail).at(format_args!("/{field}")))
    }

    fn into_casual(self, player: &str) -> Result<Casual, Invalid> {
        let opponent = self.opponent.map(|name| read_player(&name, "/opponent")).transpose()?;
        if opponent.as_deref() == Some(player) {
            let detail = "a player cannot be their own opponent; use a second name";
            return Err(Invalid::new("invalid-value", detail).at("/opponent"));
        }
        Ok(Casual { opponent, side: self.side, terms: Terms::new(self.rules, self.clock)? })
    }
}
