//! The puzzles that a set's recipe gives, one after another.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;

use super::definition::{Recipe, too_large};
use super::limits::MOST_SET_BYTES;
use crate::contests::ContestGame;
use crate::input::Invalid;
use crate::jobs::Jobs;
use crate::operation::{Generator, HOUSE_LIMIT, NoPuzzle};
use crate::search::{Budget, Seed};
use crate::store::{Json, hash_of};

/// After so many repeats in a row, a recipe is taken to have no new puzzle left.
const MOST_REPEATS: usize = 20;
/// A rare seed takes a hundred times as long as most, and should not fail a whole set.
const MOST_SLOW_SEEDS: usize = 2;

pub(super) struct Series {
    generator: Arc<Generator>,
    /// It gives each puzzle one seed, whether that puzzle is made or passed over.
    seeds: Rng,
    seen: HashSet<String>,
    count: usize,
    bytes: usize,
}

impl Series {
    pub fn new(game: ContestGame, recipe: &Recipe) -> Result<Self, Invalid> {
        let generator = Arc::new((game.contest.generator)(&recipe.request)?);
        Ok(Self { generator, seeds: recipe.seed.rng(), seen: HashSet::new(), count: 0, bytes: 0 })
    }

    /// For a puzzle that was made before a restart. The rest are as they would have been.
    pub fn pass_over(&mut self, puzzle: &Json) {
        Seed::drawn(&mut self.seeds);
        self.record(puzzle);
    }

    /// The error says why there is no next puzzle.
    pub async fn next(&mut self, jobs: &Jobs) -> Result<Json, String> {
        let seed = Seed::drawn(&mut self.seeds);
        let puzzle = self.generate_unseen(jobs, seed.rng()).await?;
        if self.bytes + puzzle.get().len() > MOST_SET_BYTES {
            return Err(too_large(self.count));
        }
        self.record(&puzzle);
        Ok(puzzle)
    }

    fn record(&mut self, puzzle: &Json) {
        self.seen.insert(hash_of(puzzle.get()));
        self.count += 1;
        self.bytes += puzzle.get().len();
    }

    async fn generate_unseen(&self, jobs: &Jobs, mut seeds: Rng) -> Result<Json, String> {
        let mut repeats = 0;
        let mut slow_seeds = 0;
        loop {
            let generator = Arc::clone(&self.generator);
            let seed = Seed::drawn(&mut seeds);
            let generate = move |budget: &Budget| generator(seed, budget).map(|made| made.json());
            let made = jobs.search_in_background(HOUSE_LIMIT, generate).await;
            match made.map_err(|panicked| panicked.to_string())? {
                Ok(puzzle)
                    if repeats < MOST_REPEATS && self.seen.contains(&hash_of(puzzle.get())) =>
                {
                    repeats += 1;
                }
                Ok(puzzle) => return Ok(puzzle.into()),
                Err(NoPuzzle::Stopped) if slow_seeds < MOST_SLOW_SEEDS => slow_seeds += 1,
                Err(NoPuzzle::Stopped) => return Err("the search ran out of time or memory".into()),
                Err(NoPuzzle::Invalid(fault)) => return Err(fault.to_string()),
            }
        }
    }
}
