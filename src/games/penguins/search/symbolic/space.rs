//! Where sets of states live, and the algebra of those sets.
//!
//! Each thread has a shard: the part of every set in which the first penguin stands on certain
//! cells. A set is a register, which has the same number in each shard.

use std::ops::RangeInclusive;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::packing::Spots;
use super::reversal::Reversal;
use super::shard::{Register, Shard};
use super::steps::Criterion;
use crate::games::penguins::rules::{
    Comparison, Expression, Penguin, Rulebook, Rules, State, Status,
};
use crate::search::{Budget, Stopped, free_in_background, share_out};

/// More than it takes to free the largest space.
const TIME_TO_FREE: Duration = Duration::from_secs(2);

/// A set of states, without their facings, and with any health below 0 taken as 0. Its space frees
/// it some time after it is dropped.
pub(crate) struct States(Arc<Register>);

impl States {
    pub(super) fn register(&self) -> Register {
        *self.0
    }
}

/// After an operation has been [`Stopped`], this is fit only to be dropped.
pub(crate) struct Space {
    rules: Rules,
    budget: Budget,
    shards: Vec<Mutex<Shard>>,
    /// For each register, whoever holds it.
    holders: Vec<Weak<Register>>,
}

impl Space {
    pub fn new(book: &Arc<dyn Rulebook>, budget: &Budget) -> Result<Self, Stopped> {
        let rules = *book.rules();
        // A shard that fails ends the whole search, so the others need not finish their work.
        let budget = budget.race();
        let count = budget.threads().min(usize::from(rules.board.side).pow(2));
        let shards = (0..count).map(|number| Shard::new(book, number, count, &budget));
        let shards = shards.map(|shard| shard.map(Mutex::new)).collect::<Result<_, _>>()?;
        let mut space = Self { rules, budget, shards, holders: Vec::new() };

        let playing = Box::new(Expression::Constant(Status::Playing as i64));
        let status = Box::new(Expression::Status);
        space.criterion(&Expression::Compare(status, Comparison::Equal, playing))?;
        Ok(space)
    }

    /// Lets turns be played backwards, to states whose penguins are among each seat's `bounds`.
    pub fn allow_going_back(&mut self, bounds: &[Vec<Penguin>]) {
        self.each_shard().for_each(|shard| shard.reversal = Some(Reversal::new(bounds)));
    }

    pub fn criterion(&mut self, truth: &Expression) -> Result<Criterion, Stopped> {
        Ok(self.on_each_shard(|shard| shard.sieve.add_criterion(truth))?[0])
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The nodes and sets that have been visited.
    pub fn work(&self) -> u64 {
        self.shards.iter().map(|shard| shard.lock().work()).sum()
    }

    pub fn nothing(&mut self) -> States {
        let free = self.holders.iter().position(|holder| holder.strong_count() == 0);
        let number = free.unwrap_or_else(|| {
            self.holders.push(Weak::new());
            self.holders.len() - 1
        });
        self.each_shard().for_each(|shard| shard.clear(number));
        let states = States(Arc::new(number));
        self.holders[number] = Arc::downgrade(&states.0);
        states
    }

    pub fn only(&mut self, state: &State) -> Result<States, Stopped> {
        let penguins = state.penguins.map(|penguin| vec![penguin]);
        self.product(&penguins, &state.points.map(|points| points..=points))
    }

    /// Every state in which each seat has one of its `penguins` and any of its `points`.
    pub fn product(
        &mut self,
        penguins: &[Vec<Penguin>],
        points: &[RangeInclusive<u8>],
    ) -> Result<States, Stopped> {
        self.make(|shard, into| shard.product(penguins, points, into))
    }

    pub fn copy(&mut self, states: &States) -> Result<States, Stopped> {
        self.make(|shard, into| shard.copy(states.register(), into))
    }

    /// Some of the states that meet the criterion, and none only if none does.
    pub fn select_some(
        &mut self,
        states: &States,
        criterion: Criterion,
    ) -> Result<States, Stopped> {
        self.make(|shard, into| shard.select_some(states.register(), criterion, into))
    }

    /// The states in which the penguins stand in one of a few ways, which `seed` chooses.
    pub fn sample(&mut self, states: &States, seed: u64) -> Result<States, Stopped> {
        self.make(|shard, into| shard.sample(states.register(), seed, into))
    }

    pub fn intersection(&mut self, a: &States, b: &States) -> Result<States, Stopped> {
        self.make(|shard, into| shard.intersect(a.register(), b.register(), into))
    }

    /// Adds `reached` to `seen`, and gives a part of `seen` that has all that was new: the whole
    /// of it on each of the spots where it grew, since the whole makes the smaller diagram.
    pub fn absorb(&mut self, seen: &mut States, reached: States) -> Result<States, Stopped> {
        self.make(|shard, into| shard.absorb(seen.register(), reached.register(), into))
    }

    pub fn is_empty(&self, states: &States) -> bool {
        self.shards.iter().all(|shard| shard.lock().is_empty(states.register()))
    }

    pub fn count(&mut self, states: &States) -> Result<u128, Stopped> {
        Ok(self.on_each_shard(|shard| shard.count(states.register()))?.into_iter().sum())
    }

    /// One of the states, with the facings of the start. The number of threads does not matter.
    pub fn pick(&self, states: &States) -> Option<State> {
        let firsts = self.shards.iter().filter_map(|shard| shard.lock().first(states.register()));
        firsts.min_by_key(|state| Spots::of(state.penguins))
    }

    /// Sends each of the states to the shard that should have it.
    pub(super) fn return_to_owners(&mut self, states: &mut States) -> Result<(), Stopped> {
        let mail: Vec<Mutex<Vec<_>>> = self.shards.iter().map(|_| Mutex::default()).collect();
        self.on_each_shard(|shard| {
            for (owner, parcel) in shard.send(states.register())? {
                mail[owner].lock().push(parcel);
            }
            Ok(())
        })?;
        self.on_each_shard(|shard| {
            let parcels = std::mem::take(&mut *mail[shard.number].lock());
            parcels.into_iter().try_for_each(|parcel| shard.receive(parcel, states.register()))
        })?;
        Ok(())
    }

    /// The results come in any order.
    pub(super) fn on_each_shard<T: Send>(
        &mut self,
        work: impl Fn(&mut Shard) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        share_out(self.shards.len(), &self.budget, |number| {
            let mut shard = self.shards[number].lock();
            for (register, holder) in self.holders.iter().enumerate() {
                if holder.strong_count() == 0 {
                    shard.clear(register);
                }
            }
            work(&mut shard)
        })
    }

    fn make(
        &mut self,
        fill: impl Fn(&mut Shard, Register) -> Result<(), Stopped> + Sync,
    ) -> Result<States, Stopped> {
        let made = self.nothing();
        self.on_each_shard(|shard| fill(shard, made.register()))?;
        Ok(made)
    }

    /// Drops it on this thread, so that its memory can be claimed again at once.
    pub fn free_here(mut self) {
        self.shards.clear();
    }

    pub(super) fn shards(&self) -> usize {
        self.shards.len()
    }

    pub(super) fn each_shard(&mut self) -> impl Iterator<Item = &mut Shard> {
        self.shards.iter_mut().map(Mutex::get_mut)
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        if self.budget.check().is_err() || self.budget.remaining() < TIME_TO_FREE {
            free_in_background(std::mem::take(&mut self.shards));
        }
    }
}
