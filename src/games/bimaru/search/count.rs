//! Counting solutions, one by one.

use super::depth_first::DepthFirst;
use super::found::Progress;
use super::portfolio;
use super::propagation::State;
use crate::games::bimaru::rules::Puzzle;
use crate::search::{Budget, Stopped};

/// Up to here the portfolio lists the solutions, which settles hard puzzles that have few.
const FEW: usize = 2000;
const STEPS_BETWEEN_CHECKS: usize = 1000;

/// How many solutions a puzzle has, as far as a search could tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    found: u64,
    stopped: Option<Stopped>,
}

impl Count {
    /// The number of solutions, if all were counted.
    pub fn exact(&self) -> Option<u128> {
        self.stopped.is_none().then_some(self.at_least())
    }

    /// A lower bound, which is the number itself if that is known.
    pub fn at_least(&self) -> u128 {
        self.found.into()
    }

    /// Why the count was left unfinished, if it was.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn finished(found: u64) -> Self {
        Self { found, stopped: None }
    }
}

/// Counts a puzzle's solutions. A board with few clues may have more than a budget can count.
pub fn count(puzzle: &Puzzle, budget: &Budget) -> Count {
    count_with_progress(puzzle, |_, _| {}, budget)
}

/// `report` hears the nodes and the count so far.
pub(crate) fn count_with_progress(
    puzzle: &Puzzle,
    report: impl Fn(u64, u64),
    budget: &Budget,
) -> Count {
    let Some(root) = State::root(puzzle) else { return Count::finished(0) };
    let listed = portfolio::search_from(&root, FEW, portfolio::UNLIMITED, budget);
    let listed_count = listed.grids.len() as u64;
    if listed.is_exhaustive() {
        return Count::finished(listed_count);
    }
    // One search alone never repeats a solution, so it need not remember them.
    let mut search = DepthFirst::new(root);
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
    }
}
