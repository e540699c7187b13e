//! An algorithm portfolio: searches that take turns, since each is quick where another is lost.
//!
//! Turns are measured in work, not time, so a puzzle gets the same answer however busy the machine.
//! The unit of work is one node of the plain depth-first search.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::cdcl::CdclSearch;
use super::depth_first::DepthFirst;
use super::found::{BYTES_PER_GRID, End, Found, Progress};
use super::lagrangian::Guide;
use super::packed::PackedSearch;
use super::propagation::State;
use crate::games::bimaru::rules::{Grid, Puzzle};
use crate::search::{Budget, HighWater, Stopped};

/// An allowance of work that leaves the limit to the budget.
pub(super) const UNLIMITED: u64 = u64::MAX;

const WORK_BETWEEN_CHECKS: u64 = 1000;
const PACKED_NODES_PER_NODE: u64 = 4;
/// The packed and plain searches go first, as they need no setting up.
const PLAIN_NODES: u64 = 3000;
const FIRST_TURN_NODES: u64 = 10_000;
/// Each round of turns is longer than the last by one part in this many.
const TURN_GROWTH: u64 = 16;
/// On small boards, a guided search does better to go on than to start over.
const SHORTEST_ATTEMPT_NODES: u64 = 60_000;
/// CDCL's conflicts in a turn, as a fraction of the tree search's nodes.
const NODES_PER_CONFLICT: u64 = 25;
/// A grid's share of the set, while that is moved to a larger table.
const BYTES_PER_SEEN: usize = 7 * size_of::<Grid>() / 2;

struct Portfolio<'a> {
    budget: &'a Budget,
    wanted: usize,
    /// The work that may still be done.
    allowance: u64,
    nodes: u64,
    grids: Vec<Grid>,
    /// The same grids, since each search finds them all over again.
    seen: FxHashSet<Grid>,
    grids_memory: HighWater,
}

/// Looks for `wanted` solutions. It gives up after about `allowance` work, at the same point
/// every time.
pub(super) fn search(puzzle: &Puzzle, wanted: usize, allowance: u64, budget: &Budget) -> Found {
    match State::root(puzzle) {
        Some(root) => search_from(&root, wanted, allowance, budget),
        None => Found::refuted(),
    }
}

/// As [`search`], from a puzzle's [`State::root`].
pub(super) fn search_from(root: &State, wanted: usize, allowance: u64, budget: &Budget) -> Found {
    let mut portfolio = Portfolio {
        budget,
        wanted,
        allowance,
        nodes: 0,
        grids: Vec::new(),
        seen: FxHashSet::default(),
        grids_memory: HighWater::new(budget),
    };
    let Err(end) = portfolio.take_turns(root);
    Found { grids: portfolio.grids, end, nodes: portfolio.nodes }
}

/// With no memory to spare for CDCL, the tree searches go on alone.
fn unless_out_of_memory<T>(result: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
    match result {
        Err(Stopped::Memory) => Ok(None),
        other => other.map(Some),
    }
}

impl Portfolio<'_> {
    /// Goes on until one of the steps gives a reason to end.
    fn take_turns(&mut self, root: &State) -> Result<Infallible, End> {
        let mut packed = PackedSearch::new(root);
        self.run_packed(&mut packed, PLAIN_NODES)?;
        let mut trees_memory = HighWater::new(self.budget);
        let plain_bytes = DepthFirst::most_bytes(root);
        trees_memory.cover_unless_small(plain_bytes)?;
        let mut plain = DepthFirst::new(root.clone());
        self.run(&mut plain, PLAIN_NODES)?;
        trees_memory.cover_unless_small(2 * plain_bytes + Guide::most_bytes(root))?;
        let mut guided = DepthFirst::guided(root.clone(), 0);
        let mut attempt = 0;
        // Enough to reach the bottom of the tree once.
        let dive: usize = root.classes.iter().map(|class| class.left * class.options).sum();
        let dive = FIRST_TURN_NODES.max(dive as u64);
        self.run(&mut guided, dive)?;
        let mut cdcl = unless_out_of_memory(CdclSearch::new(root, self.budget))?.flatten();
        let mut nodes = FIRST_TURN_NODES;
        loop {
            self.run_cdcl(&mut cdcl, nodes)?;
            self.run(&mut guided, nodes / 2)?;
            self.run(&mut plain, nodes / 8)?;
            self.run_packed(&mut packed, nodes)?;
            // An early mistake can cost for ever, so the guided search starts over now and then.
            // Each attempt gets a quarter of the first one's work more, so one of them must finish.
            let patience = dive.max(SHORTEST_ATTEMPT_NODES) * (4 + attempt) / 4;
            if guided.work() > patience {
                attempt += 1;
                guided = DepthFirst::guided(root.clone(), attempt);
            }
            nodes += nodes / TURN_GROWTH;
            self.budget.report(self.nodes, || None::<()>);
        }
    }

    fn run(&mut self, search: &mut DepthFirst, work: u64) -> Result<(), End> {
        let end = search.work() + work;
        while search.work() < end {
            self.spend(WORK_BETWEEN_CHECKS)?;
            let next_check = search.work() + WORK_BETWEEN_CHECKS;
            while search.work() < next_check {
                self.record(search.step())?;
            }
        }
        Ok(())
    }

    /// Drops the search if it outgrows the memory.
    fn run_cdcl(&mut self, search: &mut Option<CdclSearch>, work: u64) -> Result<(), End> {
        let Some(cdcl) = search else { return Ok(()) };
        for _ in 0..work / NODES_PER_CONFLICT {
            if unless_out_of_memory(cdcl.claim_memory())?.is_none() {
                *search = None;
                break;
            }
            self.spend(NODES_PER_CONFLICT)?;
            self.record(cdcl.step())?;
        }
        Ok(())
    }

    /// Runs for about as long as `work` plain nodes take.
    fn run_packed(&mut self, search: &mut Option<PackedSearch>, work: u64) -> Result<(), End> {
        let Some(search) = search else { return Ok(()) };
        for _ in 0..work.div_ceil(WORK_BETWEEN_CHECKS) {
            self.spend(WORK_BETWEEN_CHECKS)?;
            let mut nodes = WORK_BETWEEN_CHECKS * PACKED_NODES_PER_NODE;
            while nodes > 0 {
                let before = nodes;
                let step = search.advance(&mut nodes);
                self.nodes += before - nodes;
                self.record(step)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: u64) -> Result<(), End> {
        self.allowance = self.allowance.checked_sub(work).ok_or(End::AllowanceSpent)?;
        Ok(self.budget.check()?)
    }

    fn record(&mut self, step: Progress) -> Result<(), End> {
        self.nodes += 1;
        match step {
            Progress::Exhausted => return Err(End::Exhausted),
            Progress::Found(grid) if self.seen.insert(grid) => {
                let bytes = self.seen.len() * (BYTES_PER_SEEN + BYTES_PER_GRID);
                self.grids_memory.cover_unless_small(bytes)?;
                self.grids.push(grid);
            }
            _ => {}
        }
        if self.grids.len() < self.wanted { Ok(()) } else { Err(End::Enough) }
    }
}
