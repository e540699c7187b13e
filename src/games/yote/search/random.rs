//! The `random` player.

use fastrand::Rng;

use crate::games::yote::rules::{BitMove, Game, MAX_LISTED_MOVES};

/// One of the listed legal moves, each as likely as another.
pub(super) fn random_move(game: &Game, rng: &mut Rng) -> BitMove<u128> {
    rng.choice(game.first_moves(MAX_LISTED_MOVES)).expect("a game that has not ended has a move")
}
