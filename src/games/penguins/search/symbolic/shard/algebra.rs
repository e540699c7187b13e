//! Making, combining and reading a shard's sets.

use std::collections::BTreeMap;
use std::ops::{Bound, RangeInclusive};

use fastrand::Rng;

use super::store::{Register, Shard};
use crate::games::penguins::rules::{Penguin, State};
use crate::games::penguins::search::successors::combinations;
use crate::games::penguins::search::symbolic::level::{EMPTY, Set};
use crate::games::penguins::search::symbolic::packing::{Kit, Spot, Spots};
use crate::games::penguins::search::symbolic::steps::Criterion;
use crate::search::Stopped;

const SAMPLED_SPOTS: usize = 8;

impl Shard {
    pub fn count(&mut self, register: Register) -> Result<u128, Stopped> {
        let sets = self.registers.0[register].values();
        sets.map(|&set| self.diagram.count(set).map(u128::from)).sum()
    }

    pub fn first(&self, register: Register) -> Option<State> {
        let (&spots, &set) = self.registers.0[register].first_key_value()?;
        Some(self.layout.unpack(&self.rules, spots, &self.diagram.first(set)))
    }

    pub fn product(
        &mut self,
        penguins: &[Vec<Penguin>],
        points: &[RangeInclusive<u8>],
        into: Register,
    ) -> Result<(), Stopped> {
        let mut labels = vec![0; self.layout.levels()];
        for seat in self.rules.seats() {
            labels[self.layout.points(seat)] = points[seat].clone().map(|points| 1 << points).sum();
        }
        let choices = self.rules.seats().map(|seat| kits_by_spot(&penguins[seat]));
        for chosen in combinations(choices.collect()) {
            let mut spots = Spots::of(State::start(&self.rules).penguins);
            for (seat, (spot, kits)) in chosen.into_iter().enumerate() {
                spots = spots.with(seat, spot);
                labels[self.layout.kit(seat)] = kits;
            }
            if self.owner(spots) == self.number {
                let set = self.diagram.product(&labels)?;
                self.add(into, spots, set)?;
            }
            self.keep_within_limits()?;
        }
        Ok(())
    }

    pub fn copy(&mut self, from: Register, into: Register) -> Result<(), Stopped> {
        self.map(from, into, |_, _, set| Ok(set))
    }

    /// It stops at the first spots that have any.
    pub fn select_some(
        &mut self,
        from: Register,
        criterion: Criterion,
        into: Register,
    ) -> Result<(), Stopped> {
        self.map(from, into, |this, spots, set| {
            if this.is_empty(into) { this.select(criterion, spots, set) } else { Ok(EMPTY) }
        })
    }

    pub fn sample(&mut self, from: Register, seed: u64, into: Register) -> Result<(), Stopped> {
        let entries = self.registers.0[from].iter().map(|(&spots, &set)| (spots, set));
        for (spots, set) in Rng::with_seed(seed).choose_multiple(entries, SAMPLED_SPOTS) {
            self.add(into, spots, set)?;
        }
        self.keep_within_limits()
    }

    pub fn intersect(&mut self, a: Register, b: Register, into: Register) -> Result<(), Stopped> {
        self.map(a, into, |this, spots, set| {
            let outside = this.diagram.minus(set, this.get(b, spots))?;
            this.diagram.minus(set, outside)
        })
    }

    pub fn absorb(
        &mut self,
        seen: Register,
        reached: Register,
        grown: Register,
    ) -> Result<(), Stopped> {
        self.map(reached, grown, |this, spots, set| {
            let known = this.get(seen, spots);
            this.add(seen, spots, set)?;
            let all = this.get(seen, spots);
            Ok(if all == known { EMPTY } else { all })
        })
    }

    pub(super) fn select(
        &mut self,
        criterion: Criterion,
        spots: Spots,
        set: Set,
    ) -> Result<Set, Stopped> {
        if self.sieve.is_cluttered() {
            self.tidy_sieve()?;
        }
        let truth = self.sieve.on_spots(criterion, spots)?;
        self.diagram.select(set, truth, &mut self.sieve)
    }

    /// The diagram's answers name terms, so they go too.
    pub fn tidy_sieve(&mut self) -> Result<(), Stopped> {
        self.sieve.tidy()?;
        self.diagram.forget_answers()
    }

    fn get(&self, register: Register, spots: Spots) -> Set {
        self.registers.0[register].get(&spots).copied().unwrap_or(EMPTY)
    }

    /// Adds what `change` makes of each of the sets in `from` to `into`.
    fn map(
        &mut self,
        from: Register,
        into: Register,
        mut change: impl FnMut(&mut Self, Spots, Set) -> Result<Set, Stopped>,
    ) -> Result<(), Stopped> {
        let mut rest = (Bound::Unbounded, Bound::Unbounded);
        while let Some((&spots, &set)) = self.registers.0[from].range(rest).next() {
            let changed = change(self, spots, set)?;
            self.add(into, spots, changed)?;
            self.keep_within_limits()?;
            rest.0 = Bound::Excluded(spots);
        }
        Ok(())
    }
}

/// Each spot that some of `penguins` are on, with the labels of their kits as a mask.
fn kits_by_spot(penguins: &[Penguin]) -> Vec<(Spot, u64)> {
    let mut kits = BTreeMap::new();
    for &penguin in penguins {
        *kits.entry(Spot::of(penguin)).or_default() |= 1 << Kit::of(penguin).label();
    }
    kits.into_iter().collect()
}
