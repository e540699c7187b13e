//! Taking a set of states through some steps, a little at a time so that searches can alternate.

use std::collections::VecDeque;

use super::space::{Space, States};
use super::steps::Step;
use crate::search::Stopped;

/// About 10 ms of work on each thread.
const A_LITTLE_WORK: u64 = 100_000;
/// When nothing else waits, the threads meet only as often as progress is reported.
const WORK_BETWEEN_REPORTS: u64 = 1_000_000;

pub(crate) struct Pipeline {
    /// The steps that are not finished, in runs that the shards take without meeting.
    runs: VecDeque<Vec<Step>>,
    /// For each shard, how many steps of the first run it has finished.
    finished: Vec<usize>,
    /// The states that a shard's present step has yet to take, and those that it has given.
    before: States,
    after: States,
    work: u64,
}

impl Pipeline {
    pub fn new(space: &mut Space, from: States, steps: &[Step]) -> Self {
        Self {
            runs: steps.split_inclusive(|step| step.crosses_shards()).map(<[_]>::to_vec).collect(),
            finished: vec![0; space.shards()],
            before: from,
            after: space.nothing(),
            work: 0,
        }
    }

    /// What it has cost so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Does a little more. If that finishes the last step, gives the states that come out of it.
    pub fn advance(&mut self, space: &mut Space) -> Result<Option<States>, Stopped> {
        self.advance_by(space, A_LITTLE_WORK)
    }

    /// `report` hears the space's work now and then.
    pub fn finish(mut self, space: &mut Space, report: &dyn Fn(u64)) -> Result<States, Stopped> {
        loop {
            if let Some(states) = self.advance_by(space, WORK_BETWEEN_REPORTS)? {
                return Ok(states);
            }
            report(space.work());
        }
    }

    fn advance_by(&mut self, space: &mut Space, work: u64) -> Result<Option<States>, Stopped> {
        let work_before = space.work();
        let run = &self.runs[0];
        let progress = space.on_each_shard(|shard| {
            let steps = &run[self.finished[shard.number]..];
            let taken =
                shard.take_steps(steps, self.before.register(), self.after.register(), work)?;
            Ok((shard.number, taken))
        })?;
        for (shard, taken) in progress {
            self.finished[shard] += taken;
        }

        if self.finished.iter().all(|&finished| finished == run.len()) {
            space.return_to_owners(&mut self.before)?;
            self.finished.fill(0);
            self.runs.pop_front();
        }
        self.work += space.work() - work_before;
        Ok(self.runs.is_empty().then(|| std::mem::replace(&mut self.before, space.nothing())))
    }
}
