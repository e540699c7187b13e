//! The textbook searches: one frontier of states, in four orders, on the solver's propagation.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::state::State;
use super::{Found, Method};
use crate::games::bimaru::grid::{MAX_SIDE, Ship};
use crate::search::{Budget, Stopped};

struct Node {
    /// The lowest is expanded first.
    key: (f64, i64),
    state: Box<State>,
    depth: usize,
    /// The sum of the costs of the placements that led here.
    cost: f64,
}

impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.0.total_cmp(&self.key.0).then(other.key.1.cmp(&self.key.1))
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}

/// Looks for `wanted` solutions of a propagated state.
pub(super) fn search(root: State, method: Method, wanted: usize, budget: &Budget) -> Found {
    let mut found = Found::default();
    found.exhausted = explore(root, method, wanted, budget, &mut found) == Ok(true);
    found
}

/// Gives whether the frontier was emptied.
fn explore(
    root: State,
    method: Method,
    wanted: usize,
    budget: &Budget,
    found: &mut Found,
) -> Result<bool, Stopped> {
    // The heap doubles as it grows.
    let node_bytes = 2 * size_of::<Node>() + size_of::<State>() + root.heap_bytes();
    let ships: usize = root.classes.iter().map(|class| class.left).sum();
    let mut memory = budget.reserve(0)?;
    let mut frontier =
        BinaryHeap::from([Node { key: (0.0, 0), state: Box::new(root), depth: 0, cost: 0.0 }]);
    let mut created = 0;
    while let Some(Node { mut state, depth, cost, .. }) = frontier.pop() {
        budget.check()?;
        budget.report(found.nodes, || None::<()>);
        found.nodes += 1;
        if state.is_complete() {
            found.grids.push(state.placed());
            if found.grids.len() == wanted {
                return Ok(frontier.is_empty());
            }
            continue;
        }
        let options = costed_options(&state, method);
        let bytes = (frontier.len() + options.len()) * node_bytes;
        if bytes > MOST_BYTES {
            return Err(Stopped::Memory);
        }
        memory.resize(bytes)?;
        for (ship, step_cost) in options {
            let mut child = state.clone();
            child.place(ship);
            // Later siblings do without this placement, so that no grid is reached twice.
            state.forbid(ship);
            if child.propagate().is_err() {
                continue;
            }
            created += 1;
            let (depth, cost) = (depth + 1, cost + step_cost);
            let left = (ships - depth) as f64;
            let key = match method {
                Method::Bfs => (0.0, created),
                Method::Greedy => (left + step_cost, created),
                Method::Astar => (left + cost, -created),
                Method::Dfs | Method::Auto => (left, created),
            };
            frontier.push(Node { key, state: child, depth, cost });
        }
    }
    Ok(true)
}

/// A frontier much larger could not be freed within the time that a stop may take.
const MOST_BYTES: usize = 256 << 20;

/// The longest ship's placements, each with a cost from 0 to 1 for the orders that use one: low
/// where it covers hinted cells, and cells that many placements cover.
fn costed_options(state: &State, method: Method) -> Vec<(Ship, f64)> {
    let size = state.board.size;
    let options = state.classes[0].ships(size);
    if !matches!(method, Method::Greedy | Method::Astar) {
        return options.map(|ship| (ship, 0.0)).collect();
    }
    let mut covers = [[0u32; MAX_SIDE]; MAX_SIDE];
    for (row, column) in
        state.classes.iter().flat_map(|class| class.ships(size)).flat_map(Ship::cells)
    {
        covers[row][column] += 1;
    }
    let most = f64::from(covers.iter().flatten().copied().max().unwrap_or(1));
    let doubt = |(row, column): (usize, usize)| match state.board.must.contains(row, column) {
        true => 0.0,
        false => 1.0 - 0.75 * f64::from(covers[row][column]) / most,
    };
    options.map(|ship| (ship, ship.cells().map(doubt).sum::<f64>() / ship.length as f64)).collect()
}
