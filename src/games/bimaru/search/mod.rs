//! Finding and counting solutions.

mod branch;
mod clauses;
mod depth_first;
mod frontier;
mod learning;
#[cfg_attr(not(target_arch = "x86_64"), path = "packed/absent.rs")]
mod packed;
mod placements;
mod portfolio;
mod relaxation;
mod state;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::Grid;
use super::puzzle::Puzzle;
use super::{check, contradiction};
use crate::search::{Budget, Stopped};
use depth_first::DepthFirst;
pub(super) use placements::Placements;
pub(super) use state::Class;
use state::State;

/// `auto` is the fastest. The others are textbook searches, for comparing them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruMethod)]
pub(super) enum Method {
    #[default]
    Auto,
    Dfs,
    Bfs,
    Greedy,
    Astar,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["auto", "dfs", "bfs", "greedy", "astar"][self as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Found {
    pub grids: Vec<Grid>,
    /// There is no other solution.
    pub exhausted: bool,
    pub nodes: u64,
}

/// What one step of a search came to.
#[expect(clippy::large_enum_variant, reason = "counting would allocate for every solution")]
enum Step {
    Searching,
    Found(Grid),
    /// Every solution has been found.
    Exhausted,
}

/// The state before any choice, or `None` if that shows there is no solution.
fn root(puzzle: &Puzzle) -> Option<State> {
    if contradiction::plain(puzzle).is_some() {
        return None;
    }
    let mut state = State::new(puzzle);
    state.propagate().ok().map(|()| state)
}

/// Looks for `wanted` solutions, each of which is held against the rules.
pub(super) fn solve(puzzle: &Puzzle, method: Method, wanted: usize, budget: &Budget) -> Found {
    let found = match (root(puzzle), method) {
        (None, _) => Found { exhausted: true, ..Found::default() },
        (Some(root), Method::Auto) => portfolio::search(&root, wanted, u64::MAX, budget),
        (Some(root), _) => frontier::search(root, method, wanted, budget),
    };
    assert!(
        found.grids.iter().all(|grid| check::faults(puzzle, grid).is_empty()),
        "a false solution"
    );
    found
}

/// As [`solve`], but gives up after about `nodes`, at the same point every time.
pub(super) fn solve_within(puzzle: &Puzzle, wanted: usize, nodes: u64, budget: &Budget) -> Found {
    match root(puzzle) {
        None => Found { exhausted: true, ..Found::default() },
        Some(root) => portfolio::search(&root, wanted, nodes, budget),
    }
}

/// One solution, or `None` if it is proved that there is none.
pub(super) fn find_one(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Grid>, Stopped> {
    let Found { grids, exhausted, .. } = solve(puzzle, Method::Auto, 1, budget);
    if grids.is_empty() && !exhausted { Err(Stopped::Time) } else { Ok(grids.first().copied()) }
}

/// The number of solutions, and whether that is all of them. `report` hears the count so far.
pub(super) fn count(puzzle: &Puzzle, budget: &Budget, report: impl Fn(u64, u64)) -> (u64, bool) {
    /// Up to here the portfolio lists them, which settles hard puzzles that have few.
    const FEW: usize = 2000;
    let Some(root) = root(puzzle) else { return (0, true) };
    let listed = portfolio::search(&root, FEW, u64::MAX, budget);
    if listed.exhausted {
        return (listed.grids.len() as u64, true);
    }
    let (mut search, mut count) = (DepthFirst::new(root), 0);
    while budget.check().is_ok() {
        for _ in 0..1000 {
            match search.step() {
                Step::Searching => {}
                Step::Found(_) => count += 1,
                Step::Exhausted => return (count, true),
            }
        }
        report(search.work(), count);
    }
    (count.max(listed.grids.len() as u64), false)
}
