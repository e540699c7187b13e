//! Counting the reachable states exactly, a turn at a time.
//!
//! A set of states is a map from where the penguins stand to a decision diagram of their kits
//! and points. A turn is played on the whole set, one phase and one penguin at a time.

mod diagram;
mod event;
mod given;
mod level;
mod packing;
mod phases;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::rules::{Rules, State};
use crate::search::{Budget, MEGABYTE, Reservation, Stopped};
use diagram::{Diagram, Roots};
use level::{EMPTY, Set};
use packing::{Layout, Spots};
use phases::{Phase, Phases};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_ENTRY: usize = 32;
/// A smaller diagram is not worth collecting the garbage of, unless memory is short.
const SMALL: usize = 32 * MEGABYTE;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Census {
    /// The states within 1 turn, within 2, and so on.
    pub by_turn: Vec<u128>,
    pub complete: bool,
}

impl Census {
    pub fn states(&self) -> u128 {
        self.by_turn.last().copied().unwrap_or(0)
    }
}

/// Is told the nodes visited and the turns finished.
type Reporter<'a> = dyn Fn(u64, &Census) + 'a;

/// Counts until nothing is new, `max_turns` is reached or the budget ends.
pub(super) fn explore(
    rules: &Rules,
    max_turns: Option<usize>,
    budget: &Budget,
    report: &Reporter,
) -> Census {
    let Ok(mut explorer) = Explorer::new(rules, &State::start(rules), budget) else {
        return Census::default();
    };
    while !explorer.census.complete && max_turns != Some(explorer.census.by_turn.len()) {
        if explorer.play_turn(report).is_err() {
            let census = std::mem::take(&mut explorer.census);
            // Unmapping gigabytes takes longer than a search may overrun its limit.
            drop(std::thread::Builder::new().spawn(move || drop(explorer)));
            return census;
        }
    }
    explorer.census
}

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

struct Explorer {
    rules: Rules,
    budget: Budget,
    phases: Phases,
    diagram: Diagram,
    sets: Sets,
    census: Census,
    /// The diagram's size when its garbage was last collected.
    live_bytes: usize,
    /// The size that it can be expected to reach, with its tables, within the budget.
    affordable_bytes: usize,
    maps_memory: Reservation,
}

impl Explorer {
    fn new(rules: &Rules, start: &State, budget: &Budget) -> Result<Self, Stopped> {
        let layout = Layout { penguins: rules.penguins };
        let mut diagram = Diagram::new(layout.levels(), budget)?;
        let first = (Spots::of(start.penguins), given::only(start, layout, &mut diagram)?);
        let ended = given::ended(rules, layout, &mut diagram)?;
        Ok(Self {
            rules: *rules,
            budget: budget.clone(),
            phases: Phases::new(*rules, layout),
            diagram,
            sets: Sets { before: States::from([first]), ended, ..Sets::default() },
            census: Census::default(),
            live_bytes: 0,
            affordable_bytes: budget.free_memory() / 3,
            maps_memory: budget.reserve(0)?,
        })
    }

    fn play_turn(&mut self, report: &Reporter) -> Result<(), Stopped> {
        let walk = Phase::Walk { first_turn: self.census.by_turn.is_empty() };
        for phase in [walk, Phase::Collide, Phase::Throw, Phase::CleanUp] {
            for seat in self.rules.seats() {
                self.for_each_set(report, |this, spots, set| this.play(phase, seat, spots, set))?;
            }
        }
        let mut new = 0;
        self.for_each_set(report, |this, spots, set| {
            this.record(spots, set).map(|count| new += u128::from(count))
        })?;
        if new > 0 {
            self.census.by_turn.push(self.census.states() + new);
        }
        self.census.complete = self.sets.before.is_empty();
        Ok(())
    }

    /// Empties `before` through `visit`, and puts in its place what that added to `after`.
    fn for_each_set(
        &mut self,
        report: &Reporter,
        mut visit: impl FnMut(&mut Self, Spots, Set) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        while let Some((spots, set)) = self.sets.before.pop_first() {
            visit(self, spots, set)?;
            self.keep_within_limits()?;
            report(self.diagram.work(), &self.census);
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
        self.maps_memory.resize((seen.len() + before.len() + after.len()) * BYTES_PER_ENTRY)?;
        let roomy = SMALL.max(3 * self.live_bytes).min(self.affordable_bytes);
        if self.diagram.bytes() > roomy.max(self.live_bytes + self.live_bytes / 4) {
            self.diagram.keep_only(&mut self.sets)?;
            self.live_bytes = self.diagram.bytes();
        }
        Ok(())
    }
}
