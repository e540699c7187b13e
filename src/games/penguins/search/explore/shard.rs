//! One thread's part of the states, with a diagram of its own, and the playing of phases on it.

use std::collections::BTreeMap;

use super::diagram::{Diagram, Roots};
use super::given;
use super::level::{EMPTY, Set};
use super::packing::{Layout, Spots};
use super::parcel::Parcel;
use super::phases::{Phase, Phases};
use crate::games::penguins::rules::{Rules, State};
use crate::search::{Budget, HighWater, MEGABYTE, Stopped};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_ENTRY: usize = 32;
/// A smaller diagram is not worth collecting the garbage of, unless memory is short.
const SMALL: usize = 32 * MEGABYTE;

type States = BTreeMap<Spots, Set>;

#[derive(Default)]
struct Sets {
    /// Every state met at the end of a turn.
    seen: States,
    /// The states that the present phase has yet to take, and those that it has given.
    before: States,
    after: States,
    /// The kits and points of every game that has ended.
    ended: Set,
}

impl Roots for Sets {
    fn sets(&mut self) -> impl Iterator<Item = &mut Set> {
        let maps = [&mut self.seen, &mut self.before, &mut self.after];
        maps.into_iter().flat_map(States::values_mut).chain([&mut self.ended])
    }
}

pub(super) struct Shard {
    budget: Budget,
    phases: Phases,
    diagram: Diagram,
    sets: Sets,
    /// The diagram's size when its garbage was last collected.
    pub live_bytes: usize,
    /// The size that it can be expected to reach, with its tables, within the budget.
    pub affordable_bytes: usize,
    maps_memory: HighWater,
}

impl Shard {
    /// An empty one of so many `shards`.
    pub fn new(rules: &Rules, shards: usize, budget: &Budget) -> Result<Self, Stopped> {
        let layout = Layout { penguins: rules.penguins };
        let mut diagram = Diagram::new(layout.levels(), budget)?;
        let ended = given::ended(rules, layout, &mut diagram)?;
        Ok(Self {
            budget: budget.clone(),
            phases: Phases::new(*rules, layout),
            diagram,
            sets: Sets { ended, ..Sets::default() },
            live_bytes: 0,
            affordable_bytes: budget.free_memory() / 3 / shards,
            maps_memory: HighWater::new(budget),
        })
    }

    pub fn start_from(&mut self, rules: &Rules, start: &State) -> Result<(), Stopped> {
        let set = given::only(start, Layout { penguins: rules.penguins }, &mut self.diagram)?;
        self.sets.before.insert(Spots::of(start.penguins), set);
        Ok(())
    }

    /// The nodes that it has visited.
    pub fn work(&self) -> u64 {
        self.diagram.work()
    }

    pub fn has_states_to_play(&self) -> bool {
        !self.sets.before.is_empty()
    }

    /// `report` hears its work now and then.
    pub fn play_phase(
        &mut self,
        phase: Phase,
        seat: usize,
        report: &dyn Fn(u64),
    ) -> Result<(), Stopped> {
        self.for_each_set(report, |this, spots, set| this.play(phase, seat, spots, set))
    }

    /// Gives the number of states that the turn has reached for the first time.
    pub fn end_turn(&mut self, report: &dyn Fn(u64)) -> Result<u128, Stopped> {
        let mut new = 0;
        self.for_each_set(report, |this, spots, set| {
            new += u128::from(this.record(spots, set)?);
            Ok(())
        })?;
        Ok(new)
    }

    /// Gives up the states that `destination` names another shard for, in a parcel for each.
    pub fn send(
        &mut self,
        destination: impl Fn(Spots) -> Option<usize>,
    ) -> Result<BTreeMap<usize, Parcel>, Stopped> {
        let mut parcels = BTreeMap::new();
        let mut meter = self.budget.meter();
        for (&spots, &set) in &self.sets.before {
            if let Some(shard) = destination(spots) {
                let new_parcel = || Parcel::new(&self.diagram, &self.budget);
                let parcel = parcels.entry(shard).or_insert_with(new_parcel);
                parcel.add(spots, set, &self.diagram, &mut meter)?;
            }
        }
        self.sets.before.retain(|&spots, _| destination(spots).is_none());
        Ok(parcels)
    }

    pub fn receive(&mut self, parcel: Parcel) -> Result<(), Stopped> {
        for (spots, set) in parcel.unpack(&mut self.diagram, &mut self.budget.meter())? {
            let merged = self.sets.before.entry(spots).or_default();
            *merged = self.diagram.union(*merged, set)?;
        }
        self.keep_within_limits()
    }

    /// Empties `before` through `visit`, and puts in its place what that added to `after`.
    fn for_each_set(
        &mut self,
        report: &dyn Fn(u64),
        mut visit: impl FnMut(&mut Self, Spots, Set) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        while let Some((spots, set)) = self.sets.before.pop_first() {
            visit(self, spots, set)?;
            self.keep_within_limits()?;
            report(self.work());
        }
        std::mem::swap(&mut self.sets.before, &mut self.sets.after);
        Ok(())
    }

    fn play(&mut self, phase: Phase, seat: usize, spots: Spots, set: Set) -> Result<(), Stopped> {
        for (spots, event) in self.phases.outcomes(phase, seat, spots) {
            let image = self.diagram.image(set, event, &self.phases.events)?;
            if image != EMPTY {
                let merged = self.sets.after.entry(spots).or_default();
                *merged = self.diagram.union(*merged, image)?;
            }
        }
        Ok(())
    }

    /// Counts the states not seen before. If there are any, the next turn is played from all
    /// that have been seen on these spots, since the whole makes a smaller diagram than the part.
    fn record(&mut self, spots: Spots, reached: Set) -> Result<u64, Stopped> {
        let seen = self.sets.seen.entry(spots).or_default();
        let known = *seen;
        *seen = self.diagram.union(known, reached)?;
        if *seen == known {
            return Ok(0);
        }
        let playing = self.diagram.minus(*seen, self.sets.ended)?;
        if playing != EMPTY {
            self.sets.after.insert(spots, playing);
        }
        Ok(self.diagram.count(*seen)? - self.diagram.count(known)?)
    }

    fn keep_within_limits(&mut self) -> Result<(), Stopped> {
        self.budget.check()?;
        let Sets { seen, before, after, .. } = &self.sets;
        let entries = seen.len() + before.len() + after.len();
        self.maps_memory.cover(entries * BYTES_PER_ENTRY)?;
        let roomy = SMALL.max(3 * self.live_bytes).min(self.affordable_bytes);
        if self.diagram.bytes() > roomy.max(self.live_bytes + self.live_bytes / 4) {
            self.diagram.collect_garbage(&mut self.sets)?;
            self.live_bytes = self.diagram.bytes();
        }
        Ok(())
    }
}
