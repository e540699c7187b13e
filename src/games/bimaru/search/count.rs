//! Counting solutions: one by one where they are few, and else in bulk.

use super::depth_first::DepthFirst;
use super::found::Progress;
use super::portfolio;
use super::propagation::State;
use super::sweep::Sweep;
use crate::games::bimaru::rules::Puzzle;
use crate::search::{Budget, Stopped};

/// Up to here the portfolio lists the solutions, which settles hard puzzles that have few.
const FEW: usize = 2000;
const STEPS_BETWEEN_CHECKS: usize = 1000;
/// A step for so many of a sweep's bytes takes about a quarter of the sweep's time.
const SWEEP_BYTES_PER_STEP: usize = 400;

/// How many solutions a puzzle has, as far as a search could tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    found: u128,
    stopped: Option<Stopped>,
}

impl Count {
    /// The number of solutions, if all were counted.
    pub fn exact(&self) -> Option<u128> {
        self.stopped.is_none().then_some(self.at_least())
    }

    /// A lower bound, which is the number itself if that is known.
    pub fn at_least(&self) -> u128 {
        self.found
    }

    /// Why the count was left unfinished, if it was.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn finished(found: u128) -> Self {
        Self { found, stopped: None }
    }
}

/// Counts a puzzle's solutions. A large board with few clues may have more than a budget can count.
pub fn count(puzzle: &Puzzle, budget: &Budget) -> Count {
    count_with_progress(puzzle, |_, _| {}, budget)
}

/// `report` hears the nodes and the count so far.
pub(crate) fn count_with_progress(
    puzzle: &Puzzle,
    report: impl Fn(u64, u128),
    budget: &Budget,
) -> Count {
    let Some(root) = State::root(puzzle) else { return Count::finished(0) };
    let listed = portfolio::search_from(&root, FEW, portfolio::UNLIMITED, budget);
    let listed_count = listed.grids.len() as u128;
    if listed.is_exhaustive() {
        return Count::finished(listed_count);
    }
    drop(listed);

    // One search alone never repeats a solution, so it need not remember them.
    let mut search = DepthFirst::new(root.clone());
    let mut sweep = Sweep::new(&root, budget);
    let mut found = 0;
    loop {
        if let Err(stopped) = budget.check() {
            return Count { found: listed_count.max(found), stopped: Some(stopped) };
        }
        for _ in 0..STEPS_BETWEEN_CHECKS {
            match search.step() {
                Progress::Searching => {}
                Progress::Found(_) => found += 1,
                Progress::Exhausted => return Count::finished(found),
            }
        }
        report(search.work(), found);
        // If the sweep gives up, the search goes on with whatever is left of the budget.
        let is_due = |sweep: &mut Sweep| {
            search.work() as usize >= sweep.estimated_bytes / SWEEP_BYTES_PER_STEP
        };
        if let Some(Ok(count)) = sweep.take_if(is_due).map(|sweep| sweep.count(budget)) {
            return Count::finished(count);
        }
    }
}
