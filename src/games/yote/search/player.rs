//! The three players, and their settings.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::alpha_beta::{self, MAX_DEPTH, Settings};
use super::analysis::Analysis;
use super::evaluation::Evaluation;
use super::greedy;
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
    /// Whether a depth or a number of nodes was asked for.
    has_own_limit: bool,
}

impl Player {
    /// A player of that kind, with the default settings.
    pub fn new(kind: PlayerKind) -> Self {
        Self { kind, ..Self::default() }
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
        self.has_own_limit = true;
        Ok(self)
    }

    /// Stops the engine after this many positions.
    ///
    /// # Errors
    ///
    /// If that is 0.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self, Invalid> {
        self.settings.nodes = within(nodes, 1..=u64::MAX, "/nodes")?;
        self.has_own_limit = true;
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

    pub(super) fn has_own_limit(&self) -> bool {
        self.has_own_limit
    }

    /// As [`choose_move`], for one who draws a whole game's choices from one generator. The game
    /// must not have ended.
    pub(crate) fn choose(&self, game: &Game, rng: &mut Rng, budget: &Budget) -> Analysis {
        match self.kind {
            PlayerKind::Minimax => alpha_beta::analyse(game, &self.settings, rng, budget),
            PlayerKind::Greedy => greedy::analyse(game, self.settings.top, rng, budget),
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
