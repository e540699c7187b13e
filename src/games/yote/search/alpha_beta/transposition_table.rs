//! The transposition table, which remembers positions that several orders of moves reach.
//!
//! It starts small and grows with the node count, so a short search spends no time on memory, and
//! a result never depends on the time limit through the table.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::games::yote::rules::{BitMove, Bits, Position};
use crate::search::{Budget, MEGABYTE, Reservation, Stopped};

/// 2^64 over the golden ratio, the usual factor in multiplicative hashing.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// Any number with well-mixed bits would do; these are pi's.
const HASH_START: u64 = 0x243f_6a88_85a3_08d3;
const FIRST_PAIRS: usize = 1 << 9;
/// Most nodes are leaves, which are not stored, and fresh pages are slow to map and to give back.
const NODES_PER_PAIR: u64 = 8;
const PAIRS_BETWEEN_CHECKS: usize = 1 << 12;

/// A 64-bit hash of the stones and of `salt`.
#[inline(always)]
pub(super) fn key<S: Bits>(position: &Position<S>, salt: u32) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * u128::from(GOLDEN);
        (product >> 64) as u64 ^ product as u64
    };
    let Position { mover, waiter, .. } = position;
    let counts = u64::from(salt) << 16 | u64::from(mover.reserve) << 8 | u64::from(waiter.reserve);
    let boards: [u128; 2] = [mover.board.into(), waiter.board.into()];
    boards.into_iter().fold(mix(HASH_START, counts), |hash, board| {
        let hash = mix(hash, board as u64);
        if size_of::<S>() > size_of::<u64>() { mix(hash, (board >> 64) as u64) } else { hash }
    })
}

/// Enough of a move to recognise it among the others of its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MoveTag(u32);

impl MoveTag {
    #[inline(always)]
    pub fn of<S: Bits>(played: &BitMove<S>) -> Self {
        let taken: u128 = played.taken.into();
        let taken = ((taken >> 64) as u64).rotate_left(7) ^ taken as u64;
        let taken = (taken ^ u64::from(played.reserve_bonuses) << 40).wrapping_mul(GOLDEN);
        let from = played.from.unwrap_or(u8::MAX);
        Self(u32::from_le_bytes([from, played.to, (taken >> 48) as u8, (taken >> 56) as u8]))
    }

    /// The drop or step between the same cells, which need not be legal.
    #[inline(always)]
    pub fn as_plain<S: Bits>(self) -> BitMove<S> {
        let [from, to, ..] = self.0.to_le_bytes();
        BitMove::plain((from != u8::MAX).then_some(from), to)
    }
}

/// How a position's true score stands to the stored one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    AtMost,
    Exact,
    AtLeast,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub key: u64,
    /// The best move found, which the next visit tries first.
    pub hint: MoveTag,
    pub score: i16,
    /// 0 in an empty slot.
    pub depth: u8,
    pub bound: Bound,
}

/// An entry in two words, which threads read and write with no lock. The first is the key XORed
/// with the second, so an entry that two writers have torn matches no key (Hyatt's trick).
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline(always)]
    fn load(&self) -> Entry {
        let [checked, data] = self.0.each_ref().map(|word| word.load(Relaxed));
        Entry {
            key: checked ^ data,
            hint: MoveTag((data >> 32) as u32),
            score: (data >> 16) as i16,
            depth: (data >> 8) as u8,
            bound: match data as u8 {
                0 => Bound::AtMost,
                1 => Bound::Exact,
                _ => Bound::AtLeast,
            },
        }
    }

    #[inline(always)]
    fn store(&self, Entry { key, hint, score, depth, bound }: Entry) {
        let data = u64::from(hint.0) << 32
            | u64::from(score as u16) << 16
            | u64::from(depth) << 8
            | bound as u64;
        self.0[0].store(key ^ data, Relaxed);
        self.0[1].store(data, Relaxed);
    }
}

/// Two-tier replacement: of a key's pair of slots, one keeps the deepest entry and one the newest.
pub(super) struct TranspositionTable {
    pairs: Vec<[Slot; 2]>,
    max_pairs: usize,
    reservation: Option<Reservation>,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Self {
        let max_pairs = 1 << (megabytes * MEGABYTE / size_of::<[Slot; 2]>()).ilog2();
        let pairs = (0..FIRST_PAIRS).map(|_| Default::default()).collect();
        Self { pairs, max_pairs, reservation: None }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let pair = &self.pairs[self.index(key)];
        pair.iter().map(Slot::load).find(|entry| entry.key == key && entry.depth > 0)
    }

    #[inline(always)]
    pub fn put(&self, entry: Entry) {
        let [deepest, newest] = &self.pairs[self.index(entry.key)];
        let held = deepest.load();
        if entry.key == held.key {
            deepest.store(entry);
        } else if entry.depth >= held.depth {
            newest.store(held);
            deepest.store(entry);
        } else {
            newest.store(entry);
        }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.pairs.len() - 1)
    }

    /// Doubles until it suits a search of `nodes`, as far as its cap and the budget's memory allow.
    pub fn grow(&mut self, nodes: u64, budget: &Budget) -> Result<(), Stopped> {
        let wanted = (nodes / NODES_PER_PAIR).min(self.max_pairs as u64) as usize;
        while self.pairs.len() < wanted && self.claim(2 * self.pairs.len(), budget) {
            self.double(budget)?;
        }
        Ok(())
    }

    fn claim(&mut self, pairs: usize, budget: &Budget) -> bool {
        let bytes = pairs * size_of::<[Slot; 2]>();
        match &mut self.reservation {
            Some(reservation) => reservation.resize(bytes).is_ok(),
            None => budget.reserve(bytes).map(|held| self.reservation = Some(held)).is_ok(),
        }
    }

    /// With one more bit of index, a key belongs either where it is or as far into the new half,
    /// so the table splits in place.
    fn double(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let half = self.pairs.len();
        self.pairs.reserve_exact(half);
        for index in 0..half {
            if index % PAIRS_BETWEEN_CHECKS == 0 {
                budget.check().inspect_err(|_| self.pairs.truncate(half))?;
            }
            let moved = self.pairs[index].each_mut().map(|slot| {
                let stays = slot.load().key as usize & half == 0;
                if stays { Slot::default() } else { std::mem::take(slot) }
            });
            self.pairs.push(moved);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_grows_within_both_caps_and_keeps_its_entries() {
        for (own_megabytes, shared_megabytes) in [(1, 8), (8, 1)] {
            let budget = Budget::with_megabytes(Duration::MAX, shared_megabytes);
            let mut table = TranspositionTable::new(own_megabytes);
            let keys = (0..500).map(|n| n * 513);
            keys.clone().for_each(|key| table.put(Entry { key, depth: 1, ..Entry::default() }));
            table.grow(u64::MAX, &budget).unwrap();
            assert_eq!(size_of_val(&table.pairs[..]), MEGABYTE);
            assert_eq!(budget.free_memory(), (shared_megabytes - 1) * MEGABYTE);
            assert_eq!(keys.filter_map(|key| table.get(key)).count(), 500);
        }
    }
}
