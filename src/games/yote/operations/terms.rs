//! What a game of the arena is played under: its rules and its clock.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::switches::{Switches, WireRules};
use crate::games::yote::rules::{Clock, Game, Rules, TimedGame};
use crate::input::{Invalid, within};

/// The time that each side has.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = ArenaClock)]
pub(crate) struct WireClock {
    /// At the start. The default is a minute.
    #[schema(minimum = 1000, maximum = 3_600_000)]
    initial_ms: u64,
    /// More for each move. The default is 500.
    #[schema(maximum = 60_000)]
    pub increment_ms: u64,
}

impl Default for WireClock {
    fn default() -> Self {
        Self { initial_ms: 60_000, increment_ms: 500 }
    }
}

/// Terms that are known to be right. Equal terms have equal JSON, by which games are paired.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Terms {
    rules: WireRules,
    clock: WireClock,
}

impl Terms {
    pub fn new(rules: Option<Switches>, clock: Option<WireClock>) -> Result<Self, Invalid> {
        let rules = rules.unwrap_or_default().resolve()?;
        // With no limit, two bots could hold a game open for ever.
        within(rules.quiet_limit(), 1..=1000, "/rules/quiet_limit")?;
        if let Some(outcome) = Game::new(rules).outcome() {
            let detail = format!("under these rules the game is over at once, as {outcome}");
            return Err(Invalid::new("game-over", detail).at("/rules"));
        }
        let clock = clock.unwrap_or_default();
        Clock::new(clock.initial_ms, clock.increment_ms).map_err(|fault| fault.at("/clock"))?;
        Ok(Self { rules: WireRules::from(&rules), clock })
    }

    pub fn rules(&self) -> WireRules {
        self.rules
    }

    pub fn clock(&self) -> WireClock {
        self.clock
    }

    /// Whether these are the rules that ratings are about.
    pub fn can_be_rated(&self) -> bool {
        Rules::from(self.rules) == Rules::STANDARD
    }

    pub(super) fn start(&self) -> TimedGame {
        let WireClock { initial_ms, increment_ms } = self.clock;
        let clock = Clock::new(initial_ms, increment_ms).expect("the terms were checked");
        TimedGame::new(Game::new(self.rules.into()), clock)
    }
}
