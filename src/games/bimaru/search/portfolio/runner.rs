//! Running one search for a turn, and collecting the solutions of all.

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::games::bimaru::rules::Grid;
use crate::games::bimaru::search::cdcl::CdclSearch;
use crate::games::bimaru::search::depth_first::DepthFirst;
use crate::games::bimaru::search::found::{BYTES_PER_GRID, End, Progress};
use crate::games::bimaru::search::local_search::LocalSearch;
use crate::games::bimaru::search::packed::PackedSearch;
use crate::search::{Budget, HighWater};

const WORK_BETWEEN_CHECKS: u64 = 1000;
const PACKED_NODES_PER_NODE: u64 = 4;
/// A grid's share of the set, while that is moved to a larger table.
const BYTES_PER_SEEN: usize = 7 * size_of::<Grid>() / 2;

/// The solutions that the searches have found between them, and the nodes that they took.
pub(super) struct Pool {
    wanted: usize,
    pub grids: Vec<Grid>,
    /// The same grids, since each search finds them all over again.
    seen: FxHashSet<Grid>,
    memory: HighWater,
    pub nodes: u64,
}

impl Pool {
    pub fn new(wanted: usize, budget: &Budget) -> Self {
        let memory = HighWater::new(budget);
        Self { wanted, grids: Vec::new(), seen: FxHashSet::default(), memory, nodes: 0 }
    }

    fn add(&mut self, grid: Grid) -> Result<(), End> {
        // Another thread may have filled it, and not yet have ended the race.
        if self.grids.len() < self.wanted && !self.seen.contains(&grid) {
            // First, so that a grid which there is no room for fails every thread that finds it.
            let count = self.grids.len() + 1;
            self.memory.cover_unless_small(count * (BYTES_PER_SEEN + BYTES_PER_GRID))?;
            self.seen.insert(grid);
            self.grids.push(grid);
        }
        if self.grids.len() < self.wanted { Ok(()) } else { Err(End::Enough) }
    }
}

pub(super) struct Runner<'a> {
    pub budget: &'a Budget,
    pub pool: &'a Mutex<Pool>,
    /// The work that may still be done.
    pub allowance: u64,
    /// Those that are not yet in the pool's count.
    nodes: u64,
}

impl<'a> Runner<'a> {
    pub fn new(budget: &'a Budget, pool: &'a Mutex<Pool>, allowance: u64) -> Self {
        Self { budget, pool, allowance, nodes: 0 }
    }

    /// Adds its nodes to the pool's, and reports them under the lock, so the count never goes back.
    pub fn report(&mut self) {
        let mut pool = self.pool.lock();
        pool.nodes += std::mem::take(&mut self.nodes);
        self.budget.report(pool.nodes, || None::<()>);
    }

    pub fn finish(self) {
        self.pool.lock().nodes += self.nodes;
    }

    pub fn run(&mut self, search: &mut DepthFirst, work: u64) -> Result<(), End> {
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

    /// False if the search has outgrown the memory.
    pub fn run_cdcl(&mut self, search: &mut CdclSearch, work: u64) -> Result<bool, End> {
        let end = search.work() + work;
        while search.work() < end {
            if search.claim_memory().is_err() {
                return Ok(false);
            }
            let before = search.work();
            self.record(search.step())?;
            self.spend(search.work() - before)?;
        }
        Ok(true)
    }

    /// A step takes about as long as a plain node.
    pub fn run_local(&mut self, search: &mut LocalSearch, work: u64) -> Result<(), End> {
        for _ in 0..work.div_ceil(WORK_BETWEEN_CHECKS) {
            self.spend(WORK_BETWEEN_CHECKS)?;
            (0..WORK_BETWEEN_CHECKS).try_for_each(|_| self.record(search.step()))?;
        }
        Ok(())
    }

    /// Runs for about as long as `work` plain nodes take.
    pub fn run_packed(&mut self, search: &mut PackedSearch, work: u64) -> Result<(), End> {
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
            Progress::Searching => Ok(()),
            Progress::Found(grid) => self.pool.lock().add(grid),
            Progress::Exhausted => Err(End::Exhausted),
        }
    }
}
