//! The three players, and their settings.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::alpha_beta::{self, MAX_DEPTH, Settings};
use super::analysis::Analysis;
use super::evaluation::Evaluation;
use super::greedy;
use super::levels::{Attention, Level};
use super::random::random_move;
use crate::games::yote::rules::Game;
use crate::input::{Invalid, within};
use crate::search::Budget;

/// Who chooses the move: the engine, one who takes the most stones it can, or chance.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = YotePlayer)]
#[non_exhaustive]
pub enum PlayerKind {
    /// The engine: an alpha-beta search.
    #[default]
    Minimax,
    /// Takes the most stones it can, and otherwise moves at random.
    Greedy,
    /// Picks evenly from the listed legal moves.
    Random,
}

/// A player and its settings. The default is the engine, searching until its budget ends.
///
/// Only the engine reads the evaluation, depth, nodes and table size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    kind: PlayerKind,
    settings: Settings<'static>,
    level: Option<Level>,
    /// Whether a depth was asked for, and whether a number of nodes was.
    has_depth: bool,
    has_nodes: bool,
}

impl Player {
    /// A player of that kind, with the default settings.
    pub fn new(kind: PlayerKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// The engine at a level from 1, for a beginner, to 8, its full strength. Below 8 it searches a
    /// fixed number of positions, and now and then overlooks a threat.
    ///
    /// # Errors
    ///
    /// Unless the level is from 1 to 8.
    pub fn at_level(level: u32) -> Result<Self, Invalid> {
        Level::new(level).map(Self::of_level)
    }

    pub(crate) fn of_level(level: Level) -> Self {
        Self { level: Some(level), ..Self::default() }
    }

    /// Which of the players this is.
    pub fn kind(&self) -> PlayerKind {
        self.kind
    }

    /// Sets what the engine counts when it estimates a position.
    #[must_use]
    pub fn with_evaluation(mut self, evaluation: Evaluation) -> Self {
        self.settings.evaluation = evaluation;
        self
    }

    /// Stops the engine after it has searched this many plies deep.
    ///
    /// # Errors
    ///
    /// Unless the depth is from 1 to 64.
    pub fn with_depth(mut self, plies: u32) -> Result<Self, Invalid> {
        self.settings.depth = within(plies, 1..=MAX_DEPTH.into(), "/depth")? as u8;
        self.has_depth = true;
        Ok(self)
    }

    /// Stops the engine after this many positions.
    ///
    /// # Errors
    ///
    /// If that is 0.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self, Invalid> {
        self.settings.nodes = within(nodes, 1..=u64::MAX, "/nodes")?;
        self.has_nodes = true;
        Ok(self)
    }

    /// Ranks this many moves. The default of 1 plays best, as more cost depth. The random player
    /// ranks only its own move.
    ///
    /// # Errors
    ///
    /// Unless the number is from 1 to 1,000.
    pub fn with_top(mut self, moves: usize) -> Result<Self, Invalid> {
        self.settings.top = within(moves, 1..=1000, "/top")?;
        Ok(self)
    }

    /// Caps the engine's transposition table; the default is 64. The table also stays within the
    /// budget's memory, and a search goes on when it can grow no more.
    ///
    /// # Errors
    ///
    /// Unless the cap is from 1 to 1,024.
    pub fn with_table_megabytes(mut self, megabytes: usize) -> Result<Self, Invalid> {
        self.settings.table_megabytes = within(megabytes, 1..=1024, "/table_mb")?;
        Ok(self)
    }

    /// Whether a search ends without a limit of time.
    pub(super) fn has_own_limit(&self) -> bool {
        self.has_depth || self.has_nodes || self.is_weakened()
    }

    fn is_weakened(&self) -> bool {
        self.level.is_some_and(|level| level != Level::FULL)
    }

    pub(crate) fn can_use_threads(&self) -> bool {
        self.kind == PlayerKind::Minimax && !self.is_weakened()
    }

    /// Its level, or else its kind.
    pub(crate) fn name(&self) -> &'static str {
        self.level.map_or(self.kind.into(), Level::name)
    }

    /// What sets it apart from others of its name, such as `depth 3`.
    pub(super) fn distinctions(&self) -> Vec<String> {
        let mut distinctions = Vec::new();
        if self.has_depth {
            distinctions.push(format!("depth {}", self.settings.depth));
        }
        if self.has_nodes {
            distinctions.push(format!("nodes {}", self.settings.nodes));
        }
        if self.settings.evaluation == Evaluation::Captures {
            distinctions.push("captures only".into());
        }
        distinctions
    }

    /// As [`choose_move`], for one who draws a whole game's choices from one generator. The game
    /// must not have ended.
    pub(crate) fn choose(&self, game: &Game, rng: &mut Rng, budget: &Budget) -> Analysis {
        let mut kind = self.kind;
        let mut settings = self.settings;
        match self.level.map(|level| level.attention(rng)) {
            None => {}
            Some(Attention::Searches(nodes)) => settings.nodes = settings.nodes.min(nodes),
            Some(Attention::OverlooksThreats) => kind = PlayerKind::Greedy,
            Some(Attention::OverlooksEverything) => kind = PlayerKind::Random,
        }
        match kind {
            // Tables or threads would make a level stronger on some machines than its rating.
            PlayerKind::Minimax if self.is_weakened() => {
                // The levels are spaced for the weighted count alone.
                settings.network = None;
                alpha_beta::analyse(game, &settings, rng, &budget.bare())
            }
            PlayerKind::Minimax => alpha_beta::analyse(game, &settings, rng, budget),
            PlayerKind::Greedy => greedy::analyse(game, settings.top, rng, budget),
            PlayerKind::Random => Analysis::unsearched(game, &[random_move(game, rng)]),
        }
    }
}

/// Has a player choose a legal move, even if the budget is already spent. `seed` decides between
/// moves that look equal.
///
/// # Errors
///
/// `game-over`, if the game has ended.
pub fn choose_move(
    game: &Game,
    player: &Player,
    seed: u64,
    budget: &Budget,
) -> Result<Analysis, Invalid> {
    require_ongoing(game)?;
    Ok(player.choose(game, &mut Rng::with_seed(seed), budget))
}

pub(crate) fn require_ongoing(game: &Game) -> Result<(), Invalid> {
    game.check_ongoing()
        .map_err(|why| Invalid::new("game-over", format!("there is no move, since {why}")))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use strum::VariantArray;

    use super::*;
    use crate::games::yote::rules::Move;
    use crate::games::yote::testing::{ample, lattice, random_games};

    #[test]
    fn greedy_takes_as_much_as_any_legal_move() {
        let greedy = Player::new(PlayerKind::Greedy);
        let mut rng = Rng::with_seed(1);
        for game in random_games(5, 60).filter(|game| game.outcome().is_none()) {
            let legal = game.legal_moves().moves;
            let chosen = greedy.choose(&game, &mut rng, &ample()).best().played;
            assert!(legal.contains(&chosen));
            assert_eq!(Some(chosen.stones_taken()), legal.iter().map(Move::stones_taken).max());
        }
    }

    #[test]
    fn every_player_moves_legally_on_a_spent_budget() {
        let spent = Budget::with_megabytes(Duration::ZERO, 0);
        let mut rng = Rng::with_seed(1);
        let games = random_games(6, 10).filter(|game| game.outcome().is_none());
        for game in games.chain([lattice()]) {
            for &kind in PlayerKind::VARIANTS {
                let chosen = Player::new(kind).choose(&game, &mut rng, &spent).best().played;
                assert_eq!(game.read_move(&chosen.to_string()), Ok(chosen));
            }
        }
    }
}
