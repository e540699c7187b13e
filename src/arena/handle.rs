//! What the parts of this folder share. Each neighbouring file adds the methods for its own job.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OnceCell, RwLock};

use super::recent::RecentGames;
use crate::jobs::Jobs;
use crate::store::Store;

/// One process's part in the arena.
pub(crate) struct Arena {
    pub(super) jobs: Arc<Jobs>,
    /// Each player's move shares this until it is stored, and no flag is called meanwhile. A slow
    /// database therefore cannot make a move late.
    pub(super) moves_in_hand: RwLock<()>,
    /// The id and version of each game in which this process is moving for the house.
    pub(super) house_turns: Mutex<HashSet<(String, i64)>>,
    pub(super) recent: RecentGames,
    pub(super) house_is_listed: OnceCell<()>,
}

impl Arena {
    pub(super) fn new(jobs: Arc<Jobs>) -> Self {
        Self {
            jobs,
            moves_in_hand: RwLock::default(),
            house_turns: Mutex::default(),
            recent: RecentGames::default(),
            house_is_listed: OnceCell::new(),
        }
    }

    pub(super) fn store(&self) -> &Store {
        &self.jobs.store
    }
}
