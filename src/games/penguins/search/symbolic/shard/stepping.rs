//! Taking a shard's states through the steps of a turn.

use super::store::{Register, Shard};
use crate::games::penguins::search::symbolic::level::Set;
use crate::games::penguins::search::symbolic::packing::Spots;
use crate::games::penguins::search::symbolic::steps::Step;
use crate::search::Stopped;

impl Shard {
    /// Takes the states in `before` through `steps` until about so much `work` is done, and gives
    /// the number of steps that it finished. An unfinished step keeps its results in `after`.
    pub fn take_steps(
        &mut self,
        steps: &[Step],
        before: Register,
        after: Register,
        work: u64,
    ) -> Result<usize, Stopped> {
        let enough = self.work() + work;
        for (finished, &step) in steps.iter().enumerate() {
            while let Some((spots, set)) = self.registers.0[before].pop_first() {
                self.take_step(step, spots, set, after)?;
                self.keep_within_limits()?;
                if self.work() >= enough {
                    return Ok(finished);
                }
            }
            self.registers.0.swap(before, after);
        }
        Ok(steps.len())
    }

    fn take_step(
        &mut self,
        step: Step,
        spots: Spots,
        set: Set,
        into: Register,
    ) -> Result<(), Stopped> {
        let events = match step {
            Step::Select(criterion) => {
                let selected = self.select(criterion, spots, set)?;
                return self.add(into, spots, selected);
            }
            Step::Play { phase, seat, backward: false } => self.phases.outcomes(phase, seat, spots),
            Step::Play { phase, seat, backward: true } => {
                let reversal = self.reversal.as_mut().expect("going back was allowed");
                reversal.origins(&mut self.phases, phase, seat, spots)
            }
        };
        for (spots, event) in events {
            let image = self.diagram.image(set, event, &self.phases.events)?;
            self.add(into, spots, image)?;
        }
        Ok(())
    }
}
