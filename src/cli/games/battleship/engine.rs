//! The searches that a game in the terminal calls on, with its settings.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::games::battleship::{
    self, Choice, History, NoShot, Opponent, Rules, Ship, Spelling, Turn,
};
use crate::search::{Budget, Seed};

const MOVE_LIMIT: Duration = Duration::from_millis(500);
/// For hiding a fleet, and for what the player asks to see.
const JOB_LIMIT: Duration = Duration::from_secs(10);

pub(super) struct Engine {
    pub spelling: Spelling,
    opponent: Opponent,
    seed: Seed,
    /// Draws the seed of each fleet.
    fleets: fastrand::Rng,
}

impl Engine {
    pub fn new(Turn { situation, opponent }: &Turn) -> Self {
        let seed = situation.seed;
        Self { spelling: situation.spelling, opponent: *opponent, seed, fleets: seed.rng() }
    }

    /// The same history gives the same shot, so that `undo` cannot shake off a good one.
    pub fn choose(&self, history: &History) -> Result<Choice, NoShot> {
        let budget = Budget::new(MOVE_LIMIT);
        battleship::choose_shot_against(history, self.opponent, self.seed.get(), &budget)
    }

    pub fn suggestion(&self, choice: &Choice) -> String {
        let cell = self.spelling.name(choice.cell());
        match choice.probability() {
            Some(chance) => format!("Try {cell}. Its chance of a hit is {:.0}%.", chance * 100.0),
            None => format!("Try {cell}."),
        }
    }

    pub fn hide(&mut self, rules: &Rules) -> Result<Vec<Ship>> {
        let ships = battleship::hide(rules, self.fleets.u64(..), &Budget::new(JOB_LIMIT));
        ships.context("no layout was found")?.context("the fleet does not fit on the board")
    }

    /// The heat map that `analyze` prints.
    pub fn odds(&self, history: &History) -> String {
        match battleship::odds(history, self.seed.get(), &Budget::new(JOB_LIMIT)) {
            Ok(odds) => {
                let notation = self.spelling.notation();
                let map = battleship::heat_map(history, |cell| odds.probability(cell), notation);
                map + "These percentages take every layout as equally likely."
            }
            Err(stopped) => format!("The odds are unknown: {stopped}."),
        }
    }
}
