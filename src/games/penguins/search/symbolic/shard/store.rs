//! What a shard holds, and keeping that within the budget.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::games::penguins::rules::{Rulebook, Rules};
use crate::games::penguins::search::symbolic::diagram::{Diagram, Roots};
use crate::games::penguins::search::symbolic::level::{EMPTY, Set};
use crate::games::penguins::search::symbolic::packing::{Layout, Spots};
use crate::games::penguins::search::symbolic::phases::Phases;
use crate::games::penguins::search::symbolic::reversal::Reversal;
use crate::games::penguins::search::symbolic::sieve::Sieve;
use crate::search::{Budget, HighWater, MEGABYTE, Stopped};

/// An entry of a B-tree whose nodes are half full.
const BYTES_PER_ENTRY: usize = 32;
/// A smaller diagram is not worth collecting the garbage of, unless memory is short.
const SMALL: usize = 32 * MEGABYTE;

/// The number of a set of states.
pub(in super::super) type Register = usize;

/// Collecting garbage moves nodes, so every set that outlasts one entry's work is kept in here.
/// None is [`EMPTY`].
#[derive(Default)]
pub(super) struct Registers(pub Vec<BTreeMap<Spots, Set>>);

impl Roots for Registers {
    fn sets(&mut self) -> impl Iterator<Item = &mut Set> {
        self.0.iter_mut().flat_map(BTreeMap::values_mut)
    }
}

pub(in super::super) struct Shard {
    pub number: usize,
    pub(super) shards: usize,
    pub(super) rules: Rules,
    pub(super) layout: Layout,
    pub(super) budget: Budget,
    pub(super) phases: Phases,
    pub reversal: Option<Reversal>,
    pub sieve: Sieve,
    pub(super) diagram: Diagram,
    pub(super) registers: Registers,
    entries_visited: u64,
    /// The diagram's size when its garbage was last collected.
    pub live_bytes: usize,
    /// The size that it can be expected to reach, with its tables, within the budget.
    pub affordable_bytes: usize,
    maps_memory: HighWater,
}

impl Shard {
    /// An empty one of so many `shards`.
    pub fn new(
        book: &Arc<dyn Rulebook>,
        number: usize,
        shards: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let rules = *book.rules();
        let layout = Layout { penguins: rules.penguins };
        Ok(Self {
            number,
            shards,
            rules,
            layout,
            budget: budget.clone(),
            phases: Phases::new(Arc::clone(book), layout),
            reversal: None,
            sieve: Sieve::new(&rules, layout, budget),
            diagram: Diagram::new(layout.levels(), budget)?,
            registers: Registers::default(),
            entries_visited: 0,
            live_bytes: 0,
            affordable_bytes: budget.free_memory() / 3 / shards,
            maps_memory: HighWater::new(budget),
        })
    }

    pub fn work(&self) -> u64 {
        self.diagram.work() + self.entries_visited + self.sieve.work()
    }

    pub fn clear(&mut self, register: Register) {
        match self.registers.0.get_mut(register) {
            Some(sets) => sets.clear(),
            None => self.registers.0.resize_with(register + 1, BTreeMap::new),
        }
    }

    pub fn is_empty(&self, register: Register) -> bool {
        self.registers.0[register].is_empty()
    }

    pub(super) fn owner(&self, spots: Spots) -> usize {
        spots.owner(self.rules.board.side.into(), self.shards)
    }

    pub(super) fn add(
        &mut self,
        register: Register,
        spots: Spots,
        set: Set,
    ) -> Result<(), Stopped> {
        self.entries_visited += 1;
        if set != EMPTY {
            let merged = self.registers.0[register].entry(spots).or_default();
            *merged = self.diagram.union(*merged, set)?;
        }
        Ok(())
    }

    pub(super) fn keep_within_limits(&mut self) -> Result<(), Stopped> {
        self.budget.check()?;
        let entries: usize = self.registers.0.iter().map(BTreeMap::len).sum();
        self.maps_memory.cover(entries * BYTES_PER_ENTRY)?;
        let roomy = SMALL.max(3 * self.live_bytes).min(self.affordable_bytes);
        if self.diagram.bytes() > roomy.max(self.live_bytes + self.live_bytes / 4) {
            self.diagram.collect_garbage(&mut self.registers)?;
            self.live_bytes = self.diagram.bytes();
        }
        Ok(())
    }
}
