//! The general heuristic: a Manhattan distance along one axis, rounded up to whole moves.

use crate::games::tile_loop::rules::{Shape, gap};

/// Room for any offset. It is a power of two so that indexing needs no check.
const OFFSETS: usize = Shape::LONGEST_SIDE.next_power_of_two();

/// A tally of the tiles' offsets along lines of one length.
pub(super) struct Travel {
    length: i32,
    /// How many tiles are each number of steps forward from home.
    counts: [i32; OFFSETS],
    /// The steps that they need, each going its shorter way.
    pub steps: i32,
}

impl Travel {
    pub fn new(length: usize, offsets: impl Iterator<Item = usize>) -> Self {
        let mut travel = Self { length: length as i32, counts: [0; OFFSETS], steps: 0 };
        for offset in offsets {
            travel.counts[offset] += 1;
            travel.steps += gap(offset, length) as i32;
        }
        travel
    }

    /// Notes that a tile's offset has changed; `steps` is the caller's to update.
    #[inline]
    pub fn recount(&mut self, from: u8, to: u8) {
        self.counts[usize::from(from) % OFFSETS] -= 1;
        self.counts[usize::from(to) % OFFSETS] += 1;
    }

    /// The fewest moves along this axis that can bring every tile home.
    ///
    /// A move gives `length` steps, all one way, so the steps forward and the steps backward are
    /// each rounded up to whole moves. That costs at most one move more than rounding their sum,
    /// and sending a few tiles the long way round may win it back.
    pub fn moves(&self) -> i32 {
        let length = self.length;
        let mut forward = 0;
        let mut farthest = 0;
        for offset in 1..=length / 2 {
            let ahead = self.count(offset);
            let behind = self.count(length - offset);
            forward += offset * ahead;
            farthest = if ahead + behind > 0 { offset } else { farthest };
        }
        let backward = self.steps - forward;
        let least = self.whole_moves(self.steps);
        let going_forward = (1..=length / 2).rev().map(|offset| (offset, offset));
        let going_backward = (length / 2 + 1..length).map(|offset| (offset, length - offset));
        let reached = self.whole_moves(forward) + self.whole_moves(backward) == least
            || self.detour(least, forward, backward, going_forward)
            || self.detour(least, backward, forward, going_backward);
        farthest.max(least + i32::from(!reached))
    }

    /// Whether `moves` are enough once some tiles turn round. `turning` gives the offsets and the
    /// distances of those that go one way, farthest first.
    fn detour(
        &self,
        moves: i32,
        mut this_way: i32,
        mut that_way: i32,
        turning: impl Iterator<Item = (i32, i32)>,
    ) -> bool {
        for (offset, distance) in turning {
            for _ in 0..self.count(offset) {
                this_way -= distance;
                that_way += self.length - distance;
                if this_way + that_way > moves * self.length {
                    return false;
                }
                if self.whole_moves(this_way) + self.whole_moves(that_way) <= moves {
                    return true;
                }
            }
        }
        false
    }

    fn count(&self, offset: i32) -> i32 {
        self.counts[offset as usize % OFFSETS]
    }

    fn whole_moves(&self, steps: i32) -> i32 {
        (steps + self.length - 1) / self.length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_the_best_over_every_choice_of_ways_round() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let length = rng.usize(2..12);
            let mut offsets: Vec<usize> =
                (0..rng.usize(..8)).map(|_| rng.usize(..length)).collect();
            // A board's offsets add up to whole turns.
            offsets.push((length - offsets.iter().sum::<usize>() % length) % length);
            let moves = |backward: usize| {
                let mut steps = [0, 0];
                for (tile, &offset) in offsets.iter().enumerate() {
                    let way = backward >> tile & 1;
                    steps[way] += [offset, length - offset][way];
                }
                steps[0].div_ceil(length) + steps[1].div_ceil(length)
            };
            let best = (0..1 << offsets.len()).map(moves).min().unwrap();
            let farthest = offsets.iter().map(|&offset| gap(offset, length)).max().unwrap();
            let bound = Travel::new(length, offsets.iter().copied()).moves();
            assert_eq!(bound as usize, best.max(farthest), "{offsets:?} of {length}");
        }
    }
}
