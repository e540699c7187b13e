//! Finding solutions, by whichever method is asked for.

use super::explain::explain;
use super::found::Found;
use super::options::{Method, SolveOptions};
use super::propagation::State;
use super::{frontier, portfolio};
use crate::games::bimaru::rules::{Grid, Numbering, Puzzle, Solution, violations};
use crate::search::{Budget, Stopped};

/// The solutions that a search found, and what it proved about others.
#[derive(Clone, Debug)]
pub struct Solutions {
    found: Vec<Solution>,
    exhaustive: bool,
    why_unsolvable: Option<String>,
    nodes: u64,
    stopped: Option<Stopped>,
}

impl Solutions {
    /// The solutions in the order found. They are all different.
    pub fn found(&self) -> &[Solution] {
        &self.found
    }

    /// Whether it is proved that there is no other solution.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }

    /// Whether there is only one solution; `None` if none was found or the question is open.
    pub fn is_unique(&self) -> Option<bool> {
        match self.found.len() {
            0 => None,
            1 => self.exhaustive.then_some(true),
            _ => Some(false),
        }
    }

    /// A sentence that names the clue or hint at fault where it can. There is one exactly when it
    /// is proved that the puzzle has no solution.
    pub fn why_unsolvable(&self) -> Option<&str> {
        self.why_unsolvable.as_deref()
    }

    /// The steps that the search took. They compare methods, and may change between releases.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why the search ended with neither all the solutions nor as many as were wanted, if it did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}

/// Solves a puzzle, and settles whether its solution is unique by looking for a second.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Solutions {
    solve_with(puzzle, &SolveOptions::default(), budget)
}

/// As [`solve`], with a choice of the method and of how many solutions to look for.
pub fn solve_with(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Solutions {
    let found = find(puzzle, options.method(), options.max_solutions(), budget);
    let is_unsolvable = found.is_exhaustive() && found.grids.is_empty();
    Solutions {
        found: found.grids.iter().map(|&grid| Solution { size: puzzle.size(), grid }).collect(),
        exhaustive: found.is_exhaustive(),
        why_unsolvable: is_unsolvable.then(|| explain(puzzle, Numbering::default(), budget)),
        nodes: found.nodes,
        stopped: found.stopped(),
    }
}

/// Looks for `wanted` solutions, each of which is held against the rules.
pub(super) fn find(puzzle: &Puzzle, method: Method, wanted: usize, budget: &Budget) -> Found {
    let found = match method {
        Method::Auto => portfolio::search(puzzle, wanted, portfolio::UNLIMITED, budget),
        _ => match State::root(puzzle) {
            Some(root) => frontier::search(root, method, wanted, budget),
            None => Found::refuted(),
        },
    };
    assert!(found.grids.iter().all(|grid| violations(puzzle, grid).is_empty()), "a false solution");
    found
}

/// One solution, or `None` if it is proved that there is none.
pub(crate) fn find_one(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Grid>, Stopped> {
    let found = find(puzzle, Method::Auto, 1, budget);
    match found.stopped() {
        Some(stopped) => Err(stopped),
        None => Ok(found.grids.first().copied()),
    }
}
