//! The `random` player.

use fastrand::Rng;

use crate::games::yote::rules::{BitMove, Game, stop_if};

/// One of the listed legal moves of a game that has not ended, each as likely as another.
pub(super) fn random_move(game: &Game, rng: &mut Rng) -> BitMove<u128> {
    let mut listed = 0;
    game.list_moves(|_| listed += 1);

    let mut skipped = 0..rng.usize(..listed);
    let mut chosen = None;
    let _ = game.moves().all(|legal| {
        chosen = Some(legal);
        stop_if(skipped.next().is_none())
    });
    chosen.expect("a game that has not ended has a move")
}
