//! Searches that take turns, since each is quick where another is lost.
//!
//! Turns are measured in work, not time, so a puzzle gets the same answer however busy the machine.

use rustc_hash::FxHashSet;

use super::depth_first::DepthFirst;
use super::learning::Learner;
use super::packed::Packed;
use super::state::State;
use super::{Found, Step};
use crate::games::bimaru::grid::Grid;
use crate::search::{Budget, Stopped};

const WORK_BETWEEN_CHECKS: u64 = 1000;
const PACKED_NODES_PER_NODE: u64 = 4;
/// The packed and plain searches go first, as they need no setting up.
const PLAIN_NODES: u64 = 3000;
const FIRST_TURN_NODES: u64 = 10_000;
/// On small boards, a guided search does better to go on than to start over.
const SHORTEST_ATTEMPT_NODES: u64 = 60_000;
/// The learner's conflicts in a turn, as a fraction of the tree search's nodes.
const NODES_PER_CONFLICT: u64 = 25;
/// Above the clauses of a 32x32 board, with the most that the learner keeps.
const LEARNER_BYTES: usize = 48 << 20;

/// Why the turns are over.
enum End {
    Exhausted,
    Cut,
}

impl From<Stopped> for End {
    fn from(_: Stopped) -> Self {
        Self::Cut
    }
}

struct Portfolio<'a> {
    budget: &'a Budget,
    wanted: usize,
    /// The work that may still be done.
    allowance: u64,
    found: Found,
    seen: FxHashSet<Grid>,
}

/// Looks for `wanted` solutions of a propagated state.
pub(super) fn search(root: &State, wanted: usize, allowance: u64, budget: &Budget) -> Found {
    let mut portfolio = Portfolio {
        budget,
        wanted,
        allowance,
        found: Found::default(),
        seen: FxHashSet::default(),
    };
    let Err(end) = portfolio.take_turns(root);
    Found { exhausted: matches!(end, End::Exhausted), ..portfolio.found }
}

impl Portfolio<'_> {
    fn take_turns(&mut self, root: &State) -> Result<std::convert::Infallible, End> {
        let mut packed = Packed::new(root);
        self.run_packed(&mut packed, PLAIN_NODES)?;
        let mut plain = DepthFirst::new(root.clone());
        self.run(&mut plain, PLAIN_NODES)?;
        let (mut guided, mut attempt) = (DepthFirst::guided(root.clone(), 0), 0);
        // Enough to reach the bottom of the tree once.
        let dive: usize = root.classes.iter().map(|class| class.left * class.options).sum();
        let dive = FIRST_TURN_NODES.max(dive as u64);
        self.run(&mut guided, dive)?;
        // With no memory to spare for the learner, the tree searches go on alone.
        let memory = self.budget.reserve(LEARNER_BYTES);
        let mut learner = memory.as_ref().ok().and_then(|_| Learner::new(root, self.budget));
        let mut nodes = FIRST_TURN_NODES;
        loop {
            if let Some(learner) = &mut learner {
                for _ in 0..nodes / NODES_PER_CONFLICT {
                    self.spend(NODES_PER_CONFLICT)?;
                    self.record(learner.step())?;
                }
            }
            self.run(&mut guided, nodes / 2)?;
            self.run(&mut plain, nodes / 8)?;
            self.run_packed(&mut packed, nodes)?;
            // An early mistake can cost for ever, so the guided search starts over now and then.
            if guided.work() > dive.max(SHORTEST_ATTEMPT_NODES) * (4 + attempt) / 4 {
                attempt += 1;
                guided = DepthFirst::guided(root.clone(), attempt);
            }
            nodes += nodes / 16;
            self.budget.report(self.found.nodes, || None::<()>);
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

    /// Runs for about as long as `work` plain nodes take.
    fn run_packed(&mut self, search: &mut Option<Packed>, work: u64) -> Result<(), End> {
        let Some(search) = search else { return Ok(()) };
        for _ in 0..work.div_ceil(WORK_BETWEEN_CHECKS) {
            self.spend(WORK_BETWEEN_CHECKS)?;
            let mut nodes = WORK_BETWEEN_CHECKS * PACKED_NODES_PER_NODE;
            while nodes > 0 {
                let before = nodes;
                let step = search.advance(&mut nodes);
                self.found.nodes += before - nodes;
                self.record(step)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: u64) -> Result<(), End> {
        self.allowance = self.allowance.checked_sub(work).ok_or(End::Cut)?;
        Ok(self.budget.check()?)
    }

    fn record(&mut self, step: Step) -> Result<(), End> {
        self.found.nodes += 1;
        match step {
            Step::Exhausted => return Err(End::Exhausted),
            Step::Found(grid) if self.seen.insert(grid) => self.found.grids.push(grid),
            _ => {}
        }
        if self.found.grids.len() < self.wanted { Ok(()) } else { Err(End::Cut) }
    }
}
