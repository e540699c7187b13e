//! The layouts of up to three ships, by placement, in closed form.
//!
//! A ship is a box, one cell longer and wider if ships keep apart, and two clash if their boxes
//! overlap. An overlap of boxes is a box, and any box has an Euler characteristic of 1:
//!
//! ```text
//! cells - pairs side by side - pairs one above the other + squares of four = 1.
//! ```
//!
//! So the signed sum of the parts that two boxes share is 1 if they clash, and 0 if not. That lets
//! clashes be counted part by part, which for all placements at once is a sum of shifted boards.
//! Boxes that overlap in pairs have a cell in common (Helly's property), so the same sums count the
//! threes that all clash, and inclusion and exclusion does the rest. docs/battleship.md works
//! through an example.

use multiversion::multiversion;

use crate::games::battleship::rules::{Direction, MAX_SIDE, Ship};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::squadron::Squadron;

pub(super) const MOST_SHIPS: usize = 3;
/// Lanes enough for 10x10 and for 16x16, each with a column of margin.
pub(super) const SMALL: usize = 112;
pub(super) const LARGE: usize = 272;

/// For each kind of part, the rows and columns that it has beyond one.
const PARTS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];
/// Their signs in the Euler characteristic: cells and squares add, and pairs subtract.
const ADDED_PARTS: [usize; 2] = [0, 3];
const SUBTRACTED_PARTS: [usize; 2] = [1, 2];

/// A number for each cell. Sums wrap, which is sound since no true count of pairs reaches 2^16.
type Lanes<const N: usize> = [u16; N];

/// Lanes between zeros, so that they can be read shifted either way.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Padded<const N: usize>([Lanes<N>; 3]);

impl<const N: usize> Padded<N> {
    const ZERO: Self = Self([[0; N]; 3]);

    #[inline(always)]
    fn lanes(&self) -> &Lanes<N> {
        &self.0[1]
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut Lanes<N> {
        &mut self.0[1]
    }

    /// Joins into `sum` the lanes from `start`, where the unshifted ones start at `N`.
    #[inline(always)]
    fn join_into(&self, sum: &mut Lanes<N>, start: usize, join: impl Fn(u16, u16) -> u16) {
        let shifted = &self.0.as_flattened()[start..start + N];
        for lane in 0..N {
            sum[lane] = join(sum[lane], shifted[lane]);
        }
    }
}

/// A number for each placement of a ship, by direction and start.
type ByPlacement<const N: usize> = [Padded<N>; 2];
/// A number for each part of the board, by kind and last cell.
type ByPart<const N: usize> = [Padded<N>; PARTS.len()];

/// By direction and kind of part, how far each part's last cell is from the ship's start.
#[derive(Default)]
struct PartOffsets([[Vec<usize>; PARTS.len()]; 2]);

impl PartOffsets {
    fn new(length: usize, margin: usize, stride: usize, lanes: usize) -> Self {
        Self(Direction::BOTH.map(|direction| {
            let extent = direction.extent(length);
            PARTS.map(|(rows, columns)| {
                let row = |row| (columns..extent.width + margin).map(move |at| row * stride + at);
                (rows..extent.height + margin).flat_map(row).filter(|&at| at < lanes).collect()
            })
        }))
    }

    /// For one kind of part, adds to `sum` the weights of the placements that have each part.
    #[inline(always)]
    fn spread<const N: usize>(&self, weights: &ByPlacement<N>, kind: usize, sum: &mut Lanes<N>) {
        for (offsets, weights) in self.0.iter().zip(weights) {
            for offset in &offsets[kind] {
                weights.join_into(sum, N - offset, u16::wrapping_add);
            }
        }
    }

    /// For each placement in one direction, the signed sum of its parts.
    #[inline(always)]
    fn gather<const N: usize>(&self, parts: &ByPart<N>, direction: usize) -> Lanes<N> {
        let mut sum = [0; N];
        for kind in ADDED_PARTS {
            for offset in &self.0[direction][kind] {
                parts[kind].join_into(&mut sum, N + offset, u16::wrapping_add);
            }
        }
        for kind in SUBTRACTED_PARTS {
            for offset in &self.0[direction][kind] {
                parts[kind].join_into(&mut sum, N + offset, u16::wrapping_sub);
            }
        }
        sum
    }
}

/// One of the ships being counted.
#[derive(Clone, Copy)]
struct Slot<const N: usize> {
    length: usize,
    room: u16,
    /// 1 for each of its placements.
    placements: ByPlacement<N>,
    /// The number of its placements that have each part.
    parts: ByPart<N>,
    /// For each other slot and each own placement, the placements there that clash with it.
    clashes: [ByPlacement<N>; MOST_SHIPS],
}

/// Counts position after position, and keeps the sums by placement.
pub(super) struct Trio<const N: usize> {
    height: usize,
    stride: usize,
    /// Only ships that keep apart have squares.
    kinds: usize,
    /// By length, as are the sums.
    offsets: Vec<PartOffsets>,
    sums: Vec<[[u64; N]; 2]>,
    slots: Vec<Slot<N>>,
    scratch: ByPart<N>,
}

impl<const N: usize> Trio<N> {
    pub fn new(position: &Position) -> Self {
        let margin = position.margin;
        let stride = position.size.width + position.margin;
        let lengths = position.squadrons.first().map_or(0, |longest| longest.length + 1);
        let mut offsets: Vec<PartOffsets> = (0..lengths).map(|_| PartOffsets::default()).collect();
        for &Squadron { length, .. } in &position.squadrons {
            offsets[length] = PartOffsets::new(length, margin, stride, N);
        }
        let placements = [Padded::ZERO; 2];
        let parts = [Padded::ZERO; PARTS.len()];
        let slot =
            Slot { length: 0, room: 0, placements, parts, clashes: [placements; MOST_SHIPS] };
        Self {
            height: position.size.height,
            stride,
            kinds: PARTS.len() - 1 + margin,
            offsets,
            sums: vec![[[0; N]; 2]; lengths],
            slots: vec![slot; MOST_SHIPS],
            scratch: parts,
        }
    }

    /// The layouts of up to [`MOST_SHIPS`] ships, where there is no hit to cover.
    pub fn count(&mut self, squadrons: &[Squadron]) -> u64 {
        count_in_vectors(self, squadrons)
    }

    /// Among all the layouts counted so far.
    pub fn layouts_with(&self, ship: Ship) -> u64 {
        let lane = ship.start.row() * self.stride + ship.start.column();
        self.sums[ship.length][ship.direction as usize][lane]
    }

    #[inline(always)]
    fn load(&mut self, slot: usize, squadron: &Squadron) {
        let slot = &mut self.slots[slot];
        slot.length = squadron.length;
        slot.room = squadron.room() as u16;
        for (board, starts) in slot.placements.iter_mut().zip(squadron.starts) {
            // Each row writes zeros past its end, which the next row overwrites.
            for row in 0..self.height {
                let lanes = &mut board.0.as_flattened_mut()[N + row * self.stride..][..MAX_SIDE];
                let bits = starts.row(row);
                for (column, lane) in lanes.iter_mut().enumerate() {
                    *lane = u16::from(bits & (1 << column) != 0);
                }
            }
        }
    }

    #[inline(always)]
    fn find_parts(&mut self, slot: usize) {
        let slot = &mut self.slots[slot];
        for kind in 0..self.kinds {
            let mut sum = [0; N];
            self.offsets[slot.length].spread(&slot.placements, kind, &mut sum);
            *slot.parts[kind].lanes_mut() = sum;
        }
    }

    #[inline(always)]
    fn find_clashes(&mut self, own: usize, other: usize) {
        for direction in 0..2 {
            let offsets = &self.offsets[self.slots[own].length];
            let mut clashes = offsets.gather(&self.slots[other].parts, direction);
            let slot = &mut self.slots[own];
            slot.placements[direction].join_into(&mut clashes, N, u16::wrapping_mul);
            *slot.clashes[other][direction].lanes_mut() = clashes;
        }
    }

    /// Leaves in the scratch what, gathered by a placement, counts the clashing pairs of slots
    /// `b` and `c` of which it clashes with one or both. Gives the number of all those pairs.
    #[inline(always)]
    fn spread_pairs(&mut self, b: usize, c: usize) -> u16 {
        let first = &self.slots[b];
        let second = &self.slots[c];
        for kind in 0..self.kinds {
            let mut sum = *first.parts[kind].lanes();
            second.parts[kind].join_into(&mut sum, N, |x, y| x.wrapping_mul(y).wrapping_neg());
            self.offsets[first.length].spread(&first.clashes[c], kind, &mut sum);
            self.offsets[second.length].spread(&second.clashes[b], kind, &mut sum);
            *self.scratch[kind].lanes_mut() = sum;
        }
        let mut pairs = *first.clashes[c][0].lanes();
        first.clashes[c][1].join_into(&mut pairs, N, u16::wrapping_add);
        pairs.iter().fold(0, |sum, &clashes| sum.wrapping_add(clashes))
    }

    /// For each placement in slot `own`, the placements in slot `other` that are clear of it.
    #[inline(always)]
    fn clear_of(&self, own: usize, other: usize, direction: usize) -> Lanes<N> {
        let mut clear = [self.slots[other].room; N];
        self.slots[own].clashes[other][direction].join_into(&mut clear, N, u16::wrapping_sub);
        clear
    }

    /// Adds the layouts that have each placement of slot `a` to the sums, and gives their total.
    #[inline(always)]
    fn count_slot(&mut self, a: usize, ships: usize) -> u32 {
        let b = (a + 1) % ships;
        let c = (a + 2) % ships;
        let length = self.slots[a].length;
        let pairs = if ships == 3 { self.spread_pairs(b, c) } else { 0 };
        // Two other ships of one length are counted in both orders.
        let halve = u32::from(ships == 3 && self.slots[b].length == self.slots[c].length);
        let mut total = 0u32;
        for direction in 0..2 {
            let mut first = [1; N];
            let mut second = [1; N];
            let mut lost = [0; N];
            if ships >= 2 {
                first = self.clear_of(a, b, direction);
            }
            if ships == 3 {
                second = self.clear_of(a, c, direction);
                lost = self.offsets[length].gather(&self.scratch, direction);
            }
            let placements = self.slots[a].placements[direction].lanes();
            let sums = &mut self.sums[length][direction];
            for lane in 0..N {
                let first = first[lane].wrapping_mul(placements[lane]);
                // Pairs of the others that are both clear of this ship, but clash together.
                let clashing = pairs.wrapping_sub(lost[lane]).wrapping_mul(placements[lane]);
                let both = u32::from(first) * u32::from(second[lane]);
                let layouts = (both - u32::from(clashing)) >> halve;
                sums[lane] += u64::from(layouts);
                total += layouts;
            }
        }
        total
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_in_vectors<const N: usize>(trio: &mut Trio<N>, squadrons: &[Squadron]) -> u64 {
    let mut ships = 0;
    for squadron in squadrons {
        for _ in 0..squadron.ships {
            trio.load(ships, squadron);
            ships += 1;
        }
    }
    if ships > 1 {
        for slot in 0..ships {
            trio.find_parts(slot);
        }
        for own in 0..ships {
            for step in 1..ships {
                trio.find_clashes(own, (own + step) % ships);
            }
        }
    }
    let mut slot = 0;
    let mut layouts = 1;
    for squadron in squadrons {
        layouts = u64::from(trio.count_slot(slot, ships)) / squadron.ships as u64;
        slot += squadron.ships;
    }
    layouts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::battleship::rules::{History, Rules};

    #[test]
    fn clashing_pairs_fit_a_lane_on_the_largest_board() {
        let fleet = (1..=MAX_SIDE).rev().collect();
        let rules = Rules { height: 16, width: 16, fleet, touching: false, announce_sunk: false };
        let position = Position::new(&History::new(rules));
        for own in &position.squadrons {
            for other in &position.squadrons {
                let clashes = |ship: Ship, direction: Direction| {
                    let near = ship.clashing_starts(direction.extent(other.length), 1);
                    (other.starts[direction as usize] & near).len()
                };
                let pairs =
                    own.placements().flat_map(|ship| Direction::BOTH.map(|d| clashes(ship, d)));
                assert!(pairs.sum::<usize>() <= u16::MAX.into());
            }
        }
    }
}
