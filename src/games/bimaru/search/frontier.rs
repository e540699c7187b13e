//! The textbook searches: depth-first, breadth-first, greedy best-first and A*.
//!
//! They are one search over a frontier of states, on the solver's propagation, and differ only in
//! the priority that they give a state.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::found::{BYTES_PER_GRID, End, Found};
use super::options::Method;
use super::propagation::State;
use crate::games::bimaru::rules::{Grid, MAX_SIDE, Ship};
use crate::search::{Budget, HighWater, Stopped, free_in_background};

/// A textbook search that needs a larger frontier is lost.
const MOST_BYTES: usize = 256 << 20;
/// A frontier much larger could not be freed within the time that a stop may take.
const QUICKLY_FREED_BYTES: usize = 64 << 20;

/// The lowest estimate is expanded first, and among equals the lowest `tie_break`.
#[derive(Default)]
struct Priority {
    estimate: f64,
    tie_break: i64,
}

struct Node {
    priority: Priority,
    state: Box<State>,
    depth: usize,
    /// The sum of the costs of the placements that led here.
    cost: f64,
}

impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        // Reversed, since the heap gives its greatest first.
        let by_estimate = other.priority.estimate.total_cmp(&self.priority.estimate);
        by_estimate.then(other.priority.tie_break.cmp(&self.priority.tie_break))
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

struct FrontierSearch<'a> {
    method: Method,
    wanted: usize,
    budget: &'a Budget,
    grids: Vec<Grid>,
    nodes: u64,
}

/// Looks for `wanted` solutions of a propagated state.
pub(super) fn search(root: State, method: Method, wanted: usize, budget: &Budget) -> Found {
    let mut search = FrontierSearch { method, wanted, budget, grids: Vec::new(), nodes: 0 };
    let end = search.explore(root).unwrap_or_else(End::Stopped);
    Found { grids: search.grids, end, nodes: search.nodes }
}

impl FrontierSearch<'_> {
    fn explore(&mut self, root: State) -> Result<End, Stopped> {
        let Self { method, wanted, budget, .. } = *self;
        // The heap doubles as it grows.
        let node_bytes = 2 * size_of::<Node>() + size_of::<State>() + root.heap_bytes();
        let ships: usize = root.classes.iter().map(|class| class.left).sum();
        let mut memory = HighWater::new(budget);
        let start =
            Node { priority: Priority::default(), state: Box::new(root), depth: 0, cost: 0.0 };
        let mut frontier = BinaryHeap::from([start]);
        let mut created = 0;
        while let Some(Node { mut state, depth, cost, .. }) = frontier.pop() {
            if let Err(stopped) = budget.check() {
                if frontier.len() * node_bytes > QUICKLY_FREED_BYTES {
                    free_in_background((frontier, memory));
                }
                return Err(stopped);
            }
            budget.report(self.nodes, || None::<()>);
            self.nodes += 1;
            if state.is_complete() {
                self.grids.push(state.placed());
                if self.grids.len() == wanted {
                    return Ok(if frontier.is_empty() { End::Exhausted } else { End::Enough });
                }
                continue;
            }
            let options = costed_options(&state, method);
            let bytes = (frontier.len() + options.len()) * node_bytes;
            if bytes > MOST_BYTES {
                return Err(Stopped::Memory);
            }
            // The allocator rounds a state's blocks up by as much as an eighth.
            memory.cover(bytes + bytes / 8 + self.grids.len() * BYTES_PER_GRID)?;
            for (ship, step_cost) in options {
                let mut child = state.clone();
                child.place(ship);
                // Later siblings do without this placement, so that no grid is reached twice.
                state.forbid(ship);
                if child.propagate().is_err() {
                    continue;
                }
                created += 1;
                let depth = depth + 1;
                let cost = cost + step_cost;
                let left = (ships - depth) as f64;
                let priority = match method {
                    Method::Bfs => Priority { estimate: 0.0, tie_break: created },
                    Method::Greedy => Priority { estimate: left + step_cost, tie_break: created },
                    Method::Astar => Priority { estimate: left + cost, tie_break: -created },
                    Method::Dfs | Method::Auto => Priority { estimate: left, tie_break: created },
                };
                frontier.push(Node { priority, state: child, depth, cost });
            }
        }
        Ok(End::Exhausted)
    }
}

/// The longest ship's placements, each with a cost from 0 to 1 for the methods that use one: low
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
