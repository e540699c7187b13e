//! Three searches that take turns, since each is quick where another is lost.
//!
//! Turns are measured in work, not time, so a puzzle gets the same answer however busy the machine.

use rustc_hash::FxHashSet;

use super::depth_first::DepthFirst;
use super::learning::Learner;
use super::state::State;
use super::{Found, Step};
use crate::games::bimaru::grid::Grid;
use crate::search::{Budget, Stopped};

/// Plain search goes first, as it needs no setting up.
const PLAIN_NODES: u64 = 5000;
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
        #[cfg(target_arch = "x86_64")]
        self.run_packed(root)?;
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
        const WORK_BETWEEN_CHECKS: u64 = 1000;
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

    /// Settles newspaper puzzles before the other searches could be set up.
    #[cfg(target_arch = "x86_64")]
    fn run_packed(&mut self, root: &State) -> Result<(), End> {
        const NODES: u64 = 2000;
        let Some(mut search) = super::packed::Packed::new(root) else { return Ok(()) };
        self.spend(NODES / 4)?;
        while search.work < NODES {
            let step = search.advance(NODES);
            self.found.nodes = search.work;
            self.record(step)?;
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
