//! The searches of the portfolio, and each one's share of a round.

use super::runner::Runner;
use crate::games::bimaru::search::cdcl::CdclSearch;
use crate::games::bimaru::search::depth_first::DepthFirst;
use crate::games::bimaru::search::found::End;
use crate::games::bimaru::search::local_search::LocalSearch;
use crate::games::bimaru::search::packed::PackedSearch;
use crate::games::bimaru::search::propagation::State;
use crate::search::Stopped;

/// The work of a whole share in the first round of turns.
pub(super) const FIRST_ROUND: u64 = 10_000;
/// Each attempt of a guided search may take longer than the last, by a dive over this.
const PATIENCE_GROWTH: u64 = 16;
/// Local search succeeds early or not at all, so its turns soon stop growing.
const LONGEST_LOCAL_TURN: u64 = 20_000;

pub(super) enum Member {
    /// It is set up on its first turn, by the thread that runs it.
    CdclToCome,
    Cdcl(Box<CdclSearch>),
    Guided(Box<Restarting>),
    Plain(Box<DepthFirst>),
    Packed(PackedSearch),
    Local(Box<LocalSearch>),
}

impl Member {
    pub fn is_guided(&self) -> bool {
        matches!(self, Self::Guided(_))
    }

    /// False if it can go on no longer. With no memory for CDCL, the tree searches go on alone.
    pub fn take_turn(
        &mut self,
        root: &State,
        round: u64,
        runner: &mut Runner,
    ) -> Result<bool, End> {
        // A search that lasts is likely to be a proof, so the time passes from guided to CDCL.
        let lead = (round + FIRST_ROUND) / 2;
        // The guide knows nothing of a variant's sums, and the plain search follows them.
        let (guided, plain) =
            if root.sums().is_empty() { (lead, round / 8) } else { (round / 8, 2 * round) };
        match self {
            Self::CdclToCome => {
                return match CdclSearch::new(root, runner.budget) {
                    Ok(Some(search)) => {
                        *self = Self::Cdcl(search.into());
                        self.take_turn(root, round, runner)
                    }
                    Ok(None) | Err(Stopped::Memory) => Ok(false),
                    Err(stopped) => Err(stopped.into()),
                };
            }
            Self::Cdcl(search) => return runner.run_cdcl(search, round - FIRST_ROUND / 2),
            Self::Guided(search) => search.run(root, guided, runner)?,
            Self::Plain(search) => runner.run(search, plain)?,
            Self::Packed(search) => runner.run_packed(search, round)?,
            Self::Local(search) => runner.run_local(search, round.min(LONGEST_LOCAL_TURN))?,
        }
        Ok(true)
    }
}

/// A guided search that starts over now and then, since an early mistake can cost for ever.
pub(super) struct Restarting {
    search: DepthFirst,
    /// Tells its attempts from those of other threads.
    first_attempt: u64,
    restarts: u64,
    /// The work that reaches the bottom of the tree once.
    pub dive: u64,
}

impl Restarting {
    pub fn new(root: &State, first_attempt: u64) -> Self {
        let dive: usize = root.classes.iter().map(|class| class.left * class.options).sum();
        let dive = FIRST_ROUND.max(dive as u64);
        Self {
            search: DepthFirst::guided(root.clone(), first_attempt),
            first_attempt,
            restarts: 0,
            dive,
        }
    }

    pub fn run(&mut self, root: &State, mut work: u64, runner: &mut Runner) -> Result<(), End> {
        while work > 0 {
            // It grows without end, so some attempt must finish.
            let patience = self.dive + self.dive * self.restarts / PATIENCE_GROWTH;
            let Some(left) = patience.checked_sub(self.search.work()).filter(|&left| left > 0)
            else {
                self.restarts += 1;
                self.search = DepthFirst::guided(root.clone(), self.first_attempt + self.restarts);
                continue;
            };
            runner.run(&mut self.search, left.min(work))?;
            work = work.saturating_sub(left);
        }
        Ok(())
    }
}
