//! What happens with nobody asking: flags, aborts, and house games that need starting or taking
//! over. Every process does this round, so none is special.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;

use super::handle::Arena;
use super::limits::{FLAG_GRACE, MOST_HOUSE_GAMES, ROUND_INTERVAL};
use crate::jobs::Jobs;
use crate::rejection::Rejection;

impl Arena {
    pub fn start(jobs: &Arc<Jobs>) -> Arc<Self> {
        let arena = Arc::new(Self::new(Arc::clone(jobs)));
        let keeper = Arc::clone(&arena);
        let round = move |_| Arc::clone(&keeper).do_round();
        jobs.every(ROUND_INTERVAL, "keeping the arena's clocks", round);
        arena
    }

    async fn do_round(self: Arc<Self>) -> Result<(), Rejection> {
        let began = Instant::now();
        let overdue = self.store().overdue_games().await?;
        if !overdue.is_empty() {
            self.let_moves_through(began).await?;
        }
        // All at once, so that they share a commit.
        let outcomes = join_all(overdue.iter().map(|id| self.step_in(id))).await;
        if self.store().needs_house_game(MOST_HOUSE_GAMES).await? {
            self.start_house_game().await?;
        }
        outcomes.into_iter().collect()
    }

    /// Waits for the moves that may have come in time, but are not yet stored.
    async fn let_moves_through(&self, round_began: Instant) -> Result<(), Rejection> {
        // Other processes' moves have had their grace only if nothing was holding them up.
        self.store().wait_for_game_changes().await?;
        if round_began.elapsed() > ROUND_INTERVAL {
            tokio::time::sleep(FLAG_GRACE).await;
        }
        drop(self.moves_in_hand.write().await);
        Ok(())
    }

    /// If the game changes meanwhile, someone else has acted, and there is nothing left to do.
    async fn step_in(self: &Arc<Self>, id: &str) -> Result<(), Rejection> {
        let game = self.game(id).await?;
        if !game.is_overdue() {
            return Ok(());
        }
        if !game.is_playing() {
            self.commit(game.aborted()).await?;
        } else if let Some(lost) = game.bout.flagged(game.spent_by(Instant::now())) {
            self.commit(game.ended(lost)).await?;
        } else {
            self.prompt_house(&game);
        }
        Ok(())
    }
}
