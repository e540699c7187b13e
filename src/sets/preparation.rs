//! Preparing a set: generating its puzzles, and settling each with our own solver.
//!
//! A worker claims a whole set, and stores its work as it goes. After a crash or a restart, the next
//! worker goes on from what is stored.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;

use super::definition::Recipe;
use super::series::Series;
use crate::contests::ContestGame;
use crate::input::Invalid;
use crate::jobs::{Jobs, RENEWALS_PER_LEASE};
use crate::operation::HOUSE_LIMIT;
use crate::search::Budget;
use crate::store::{self, Prepared, SetClaim, Settled, Topic};

/// They take turns, so that a small set does not wait for a large one. Past this number, they also
/// take turns at being claimed.
const SETS_AT_ONCE: usize = 16;
/// Quick work shares a commit, and so a sync, with what follows it in this time.
const COMMIT_INTERVAL: Duration = Duration::from_millis(100);

/// Why a preparation ended before its set was open.
enum Halt {
    /// This puzzle cannot be made or settled, so the set fails.
    Failed { number: i64, error: String },
    /// The set was deleted, or another worker has it.
    ClaimLost,
    /// The process is stopping, or another set is waiting for this one's place.
    GivingWay,
    /// The lease runs out, and this worker or another tries again.
    HeldUp(anyhow::Error),
}

impl From<store::Error> for Halt {
    fn from(error: store::Error) -> Self {
        Self::HeldUp(error.into())
    }
}

/// What was stored was right, so it must be a newer release's.
impl From<Invalid> for Halt {
    fn from(unreadable: Invalid) -> Self {
        Self::HeldUp(unreadable.into())
    }
}

pub(crate) fn start_preparing(jobs: &Arc<Jobs>) {
    if jobs.settings.workers > 0 {
        tokio::spawn(jobs.shutdown.clone().run_until_cancelled_owned(claim_sets(Arc::clone(jobs))));
    }
}

async fn claim_sets(jobs: Arc<Jobs>) {
    let mut news = jobs.store.subscribe(Topic::Sets);
    let places = Arc::new(Semaphore::new(SETS_AT_ONCE));
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        match jobs.store.claim_set(jobs.settings.lease).await {
            Ok(Some(set)) => {
                let preparation =
                    Preparation { jobs: Arc::clone(&jobs), places: Arc::clone(&places), set };
                jobs.spawn(async move {
                    preparation.supervise().await;
                    drop(place);
                });
                continue;
            }
            Ok(None) => {}
            Err(error) => tracing::debug!(%error, "cannot claim a set"),
        }
        drop(place);
        news.next().await;
    }
}

struct Preparation {
    jobs: Arc<Jobs>,
    /// For the sets that this process prepares.
    places: Arc<Semaphore>,
    set: SetClaim,
}

impl Preparation {
    async fn supervise(&self) {
        let Self { jobs, set, .. } = self;
        let outcome = tokio::select! {
            outcome = self.prepare() => outcome,
            () = self.keep_lease() => Err(Halt::ClaimLost),
            () = jobs.shutdown.cancelled() => Err(Halt::GivingWay),
        };
        let ended = match outcome {
            Ok(()) => jobs.store.open_set(set).await.map_err(Into::into),
            Err(Halt::Failed { number, error }) => {
                jobs.store.fail_set(set, number, &error).await.map_err(Into::into)
            }
            Err(Halt::GivingWay) => {
                jobs.store.renew_set(set, Duration::ZERO).await.map(drop).map_err(Into::into)
            }
            Err(Halt::ClaimLost) => Ok(()),
            Err(Halt::HeldUp(error)) => Err(error),
        };
        if let Err(error) = ended {
            tracing::warn!(set = set.name, error = ?error.to_string(), "preparing a set is held up");
        }
    }

    /// Ends once the claim is lost.
    async fn keep_lease(&self) {
        let lease = self.jobs.settings.lease;
        loop {
            tokio::time::sleep(lease / RENEWALS_PER_LEASE).await;
            if let Ok(false) = self.jobs.store.renew_set(&self.set, lease).await {
                return;
            }
        }
    }

    async fn prepare(&self) -> Result<(), Halt> {
        let game = ContestGame::named(&self.set.game)?;
        let mut is_settled = self.jobs.store.set_progress(&self.set).await?;
        if let Some(recipe) = &self.set.recipe {
            let recipe = serde_json::from_str(recipe.get());
            let recipe = recipe.map_err(|error| Halt::HeldUp(error.into()))?;
            self.generate_rest(game, recipe, is_settled.len() as i64).await?;
        }
        is_settled.resize(self.set.count as usize, false);
        let unsettled = (0..).zip(is_settled).filter(|(_, is_settled)| !is_settled);
        self.settle_all(game, unsettled.map(|(number, _)| number).collect()).await
    }

    /// One at a time, since which puzzle counts as a repeat must follow from the seed alone.
    async fn generate_rest(
        &self,
        game: ContestGame,
        recipe: Recipe,
        stored: i64,
    ) -> Result<(), Halt> {
        let mut series = Series::new(game, &recipe)?;
        for number in 0..stored {
            series.pass_over(&self.jobs.store.set_puzzle(&self.set.id, number).await?);
        }
        let mut unstored = Unstored::new();
        for number in stored..self.set.count {
            let puzzle = series.next(&self.jobs).await.map_err(|reason| Halt::Failed {
                number,
                error: format!("puzzle {number} was not generated: {reason}"),
            })?;
            if let Some(puzzles) = unstored.add(puzzle, number + 1 == self.set.count) {
                let first = number + 1 - puzzles.len() as i64;
                self.store(&Prepared::Generated { first, puzzles: &puzzles }).await?;
            }
        }
        Ok(())
    }

    async fn settle_all(&self, game: ContestGame, numbers: Vec<i64>) -> Result<(), Halt> {
        let mut left = numbers.len();
        let searches = stream::iter(numbers).map(|number| self.settle(game, number));
        let mut results = pin!(searches.buffer_unordered(self.jobs.settings.workers));
        let mut unstored = Unstored::new();
        while let Some(result) = results.next().await {
            left -= 1;
            if let Some(results) = unstored.add(result?, left == 0) {
                self.store(&Prepared::Settled(&results)).await?;
            }
        }
        Ok(())
    }

    async fn settle(&self, game: ContestGame, number: i64) -> Result<Settled, Halt> {
        let puzzle =
            game.read_json(self.jobs.store.set_puzzle(&self.set.id, number).await?.raw())?;
        let rank_by = self.set.rank_by;
        let solve = move |budget: &Budget| budget.timed(|| puzzle.solve(rank_by, budget));
        let reason = match self.jobs.search_in_background(HOUSE_LIMIT, solve).await {
            Ok((Ok(solvability), time)) => {
                return Ok(Settled { number, solvability, solve_time: time.into() });
            }
            Ok((Err(stopped), _)) => stopped.to_string(),
            Err(panicked) => panicked.to_string(),
        };
        let error = format!("it is not settled whether puzzle {number} can be solved: {reason}");
        Err(Halt::Failed { number, error })
    }

    async fn store(&self, work: &Prepared<'_>) -> Result<(), Halt> {
        let lease = self.jobs.settings.lease;
        if !self.jobs.store.store_prepared(&self.set, lease, work).await? {
            return Err(Halt::ClaimLost);
        }
        // Only just after a commit, so that every claim gets something done.
        if self.places.available_permits() == 0 && self.jobs.store.has_unclaimed_set().await? {
            return Err(Halt::GivingWay);
        }
        Ok(())
    }
}

/// Work that is waiting for its commit.
struct Unstored<T> {
    items: Vec<T>,
    last_commit: Instant,
}

impl<T> Unstored<T> {
    fn new() -> Self {
        Self { items: Vec::new(), last_commit: Instant::now() }
    }

    /// Gives all that is waiting, if it is time to store it.
    fn add(&mut self, item: T, is_last: bool) -> Option<Vec<T>> {
        self.items.push(item);
        let is_due = is_last || self.last_commit.elapsed() >= COMMIT_INTERVAL;
        is_due.then(|| std::mem::replace(self, Self::new()).items)
    }
}
