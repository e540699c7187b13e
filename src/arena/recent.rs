//! Games as their movers last saw them here, so that a move need not read its game again.
//!
//! An entry may be stale. That does no harm, since a change applies only to its own version.

use std::collections::HashMap;

use parking_lot::Mutex;

use super::game::Game;

/// Together these keep it under 4 MB.
const MOST_GAMES: usize = 1024;
const MOST_BYTES_OF_MOVES: usize = 2048;

#[derive(Default)]
pub(super) struct RecentGames(Mutex<HashMap<String, Game>>);

impl RecentGames {
    pub fn remember(&self, game: &Game) {
        let awaits_guest = game.is_playing() && game.house_to_move().is_none();
        if !awaits_guest || game.row.moves.len() > MOST_BYTES_OF_MOVES {
            return;
        }
        let mut games = self.0.lock();
        // What is left over was only watched, or was moved in at another process.
        if games.len() >= MOST_GAMES {
            games.clear();
        }
        games.insert(game.row.id.clone(), game.clone());
    }

    pub fn take(&self, id: &str) -> Option<Game> {
        self.0.lock().remove(id)
    }
}
