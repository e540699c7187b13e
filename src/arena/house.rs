//! The house's moves.
//!
//! The process that stores a move answers it. No lease is needed: if that process dies, the game
//! falls due and another steps in, and should two both move, only one's move is stored.

use std::sync::Arc;

use super::game::Game;
use super::handle::Arena;
use crate::games::Level;
use crate::rejection::Rejection;

impl Arena {
    /// Starts on a move, if it is the house's turn and this process has not started already.
    pub(super) fn prompt_house(self: &Arc<Self>, game: &Game) {
        let Some(level) = game.house_to_move() else { return };
        let turn = (game.row.id.clone(), game.row.version);
        if !self.house_turns.lock().insert(turn.clone()) {
            return;
        }
        let arena = Arc::clone(self);
        let game = game.clone();
        tokio::spawn(self.jobs.shutdown.clone().run_until_cancelled_owned(async move {
            if let Err(error) = arena.move_for_house(&game, level).await {
                tracing::debug!(game = game.row.id, %error, "a house move will be tried again");
            }
            arena.house_turns.lock().remove(&turn);
        }));
    }

    async fn move_for_house(self: &Arc<Self>, game: &Game, level: Level) -> Result<(), Rejection> {
        let bout = game.bout;
        let seed = (game.row.seed as u64).wrapping_add(bout.plies() as u64);
        let moved =
            self.jobs.house.think(move |budget| bout.play_house(level, seed, budget)).await?;
        self.commit(game.moved(moved)).await.map(drop)
    }
}
