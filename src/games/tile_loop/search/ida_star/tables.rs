//! The two tables of the 4x4 search, built on first use and shared by the whole process.

use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use super::frontier::Frontier;
use super::pattern_database::{ENTRIES, PatternDatabase};
use super::walking_distance::WalkingDistance;
use crate::search::{Budget, MEGABYTE, Stopped};

/// The tables, and the queue that fills them.
const BUILDING_MEMORY: usize = 8 * MEGABYTE;

static SHARED: Shelf = Shelf::new();

pub(super) struct Tables {
    pub walking: WalkingDistance,
    pub patterns: PatternDatabase,
}

impl Tables {
    pub fn if_built() -> Option<&'static Self> {
        SHARED.built.get()
    }

    pub fn shared(budget: &Budget) -> Result<&'static Self, Stopped> {
        budget.building_tables(|| SHARED.get(budget))
    }
}

/// Fills both tables by breadth-first search from the solved colouring.
struct Builder {
    tables: Tables,
    walking: Frontier,
    patterns: Frontier,
}

impl Builder {
    fn new() -> Self {
        let tables =
            Tables { walking: WalkingDistance::blank(), patterns: PatternDatabase::blank() };
        let walking = Frontier::new(tables.walking.entries());
        let patterns = Frontier::new(ENTRIES);
        Self { tables, walking, patterns }
    }

    fn resume(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let tables = &mut self.tables;
        self.walking.drain(budget, |from, queue| tables.walking.expand(from, queue))?;
        self.patterns.drain(budget, |from, queue| tables.patterns.expand(from, queue))
    }
}

/// The tables, or the work done on them so far.
struct Shelf {
    built: OnceLock<Tables>,
    unfinished: Mutex<Option<Builder>>,
}

impl Shelf {
    const fn new() -> Self {
        Self { built: OnceLock::new(), unfinished: Mutex::new(None) }
    }

    /// One caller builds while the others wait, each within its own budget. If the builder is
    /// stopped, the next takes over its work.
    fn get(&self, budget: &Budget) -> Result<&Tables, Stopped> {
        let mut unfinished = loop {
            if let Some(tables) = self.built.get() {
                return Ok(tables);
            }
            budget.check()?;
            if let Some(guard) = self.unfinished.try_lock_for(Duration::from_millis(1)) {
                break guard;
            }
        };
        // Another builder may have finished between our last look and our taking the lock.
        if let Some(tables) = self.built.get() {
            return Ok(tables);
        }
        let _memory = budget.reserve(BUILDING_MEMORY)?;
        // It is taken out while it runs, so a panic leaves nothing half done.
        let mut builder = unfinished.take().unwrap_or_else(Builder::new);
        if let Err(stopped) = builder.resume(budget) {
            *unfinished = Some(builder);
            return Err(stopped);
        }
        Ok(self.built.get_or_init(|| builder.tables))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tile_loop::search::ida_star::colouring::Colouring;
    use crate::games::tile_loop::search::ida_star::pattern_database::FAR;

    #[test]
    fn a_build_that_is_stopped_again_and_again_gives_true_distances() {
        let shelf = Shelf::new();
        let mut tries =
            std::iter::repeat_with(|| shelf.get(&Budget::new(Duration::from_millis(20))));
        let tables = tries.find_map(Result::ok).unwrap();
        assert_eq!(tables.walking.reached(), 10_147);
        let mut rng = fastrand::Rng::with_seed(6);
        let mut colouring = Colouring::SOLVED;
        for _ in 0..100_000 {
            colouring = colouring.neighbours()[rng.usize(..16)];
            let nearest =
                colouring.neighbours().map(|next| tables.patterns.distance(next)).into_iter().min();
            let expected = if colouring == Colouring::SOLVED { 0 } else { nearest.unwrap() + 1 };
            assert_eq!(tables.patterns.distance(colouring), expected.min(FAR));
            assert!(tables.walking.distance(colouring) <= expected);
        }
    }

    #[test]
    fn the_claim_covers_the_tables_and_their_queues_with_little_to_spare() {
        let mut builder = Builder::new();
        builder.resume(&Budget::new(Duration::MAX)).unwrap();
        let queues = builder.walking.bytes() + builder.patterns.bytes();
        let bytes = queues + ENTRIES / 2;
        assert!((BUILDING_MEMORY * 3 / 4..BUILDING_MEMORY).contains(&bytes), "{bytes}");
    }

    #[test]
    fn a_job_waits_for_another_builder_only_within_its_budget() {
        let shelf = Shelf::new();
        let _building = shelf.unfinished.lock();
        assert_eq!(shelf.get(&Budget::new(Duration::from_millis(5))).err(), Some(Stopped::Time));
    }
}
