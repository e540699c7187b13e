//! The latest estimates on the standard board. A search meets many leaves more than once, and the
//! transposition table does not keep leaves.

use std::hash::BuildHasher;

use bytemuck::Zeroable;
use rustc_hash::FxBuildHasher;

use crate::games::yote::rules::Position;
use crate::games::yote::search::score::Score;

/// A quarter of a megabyte, which stays near the processor.
const MOST_SLOTS: u64 = 1 << 14;

/// A blank slot stands for a position with no stones, which nobody asks about.
#[derive(Clone, Copy, Zeroable)]
struct Slot {
    stones: Stones,
    score: Score,
}

#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
struct Stones {
    boards: [u32; 2],
    reserves: [u8; 2],
}

pub(super) struct Cache {
    slots: Vec<Slot>,
}

impl Cache {
    /// For a search of at most so many nodes.
    pub fn new(nodes: u64) -> Self {
        Self { slots: bytemuck::zeroed_vec(nodes.min(MOST_SLOTS).next_power_of_two() as usize) }
    }

    /// `estimate` must not depend on the quiet count.
    #[inline(always)]
    pub fn get_or(&mut self, position: &Position<u32>, estimate: impl FnOnce() -> Score) -> Score {
        let Position { mover, waiter, .. } = position;
        let stones = Stones {
            boards: [mover.board, waiter.board],
            reserves: [mover.reserve, waiter.reserve],
        };
        let hash =
            FxBuildHasher.hash_one((mover.board, waiter.board, mover.reserve, waiter.reserve));
        let index = hash as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.stones != stones {
            *slot = Slot { stones, score: estimate() };
        }
        slot.score
    }
}
