//! The pattern database: for each colouring, the fewest moves that sort its colours.
//!
//! The index is a perfect hash, reduced by symmetry. A colouring's top half picks a block, and the
//! symmetry that makes that half the least of its images. The bottom half, under the same
//! symmetry, is ranked among the halves that have the colours left over.

use std::hint::black_box;

use super::colouring::{Colouring, colour_counts};

/// Stands for this distance or more. Few colourings need more, and finding them would triple the
/// time to build.
pub(super) const FAR: u8 = 10;
pub(super) const ENTRIES: usize = 4_441_780;
const HALVES: usize = 1 << 16;
const CACHE_LINE: usize = 64;

/// Where the colourings with one top half are kept.
/// It is packed into one word, since a search reads it for every look-up.
#[derive(Clone, Copy, Default)]
struct Block(u32);

impl Block {
    fn new(start: usize, symmetry: usize, ambiguous: bool) -> Self {
        Self((start << 5 | usize::from(ambiguous) << 4 | symmetry) as u32)
    }

    fn start(self) -> usize {
        self.0 as usize >> 5
    }

    /// The symmetry that gives the least top half, which stands for all its images.
    fn symmetry(self) -> usize {
        self.0 as usize % Colouring::SYMMETRIES
    }

    /// Several symmetries give it, so equivalent colourings have several entries.
    fn is_ambiguous(self) -> bool {
        self.0 >> 4 & 1 == 1
    }
}

/// Two distances to a byte, so that more of them stay in the cache.
struct Nibbles(Vec<u8>);

impl Nibbles {
    fn far(len: usize) -> Self {
        Self(vec![FAR << 4 | FAR; len.div_ceil(2)])
    }

    #[inline]
    fn get(&self, index: usize) -> u8 {
        self.0[index / 2] >> (index % 2 * 4) & 0xf
    }

    fn set(&mut self, index: usize, distance: u8) {
        self.0[index / 2] ^= (self.get(index) ^ distance) << (index % 2 * 4);
    }
}

pub(super) struct PatternDatabase {
    blocks: Box<[Block; HALVES]>,
    /// What each symmetry makes of the first and the second row of a half.
    images: [[[u16; 256]; 2]; Colouring::SYMMETRIES],
    /// A bottom half's place among those with the same counts of colours.
    ranks: Box<[u16; HALVES]>,
    distances: Nibbles,
}

impl PatternDatabase {
    /// The fewest moves that sort the colours, up to [`FAR`].
    #[inline]
    pub fn distance(&self, colouring: Colouring) -> u8 {
        self.distances.get(self.index(colouring))
    }

    #[inline]
    fn block(&self, colouring: Colouring) -> Block {
        self.blocks[usize::from(colouring.halves()[0])]
    }

    #[inline]
    fn index(&self, colouring: Colouring) -> usize {
        let block = self.block(colouring);
        let [.., third, fourth] = colouring.rows();
        let images = &self.images[block.symmetry()];
        let bottom = images[0][usize::from(third)] | images[1][usize::from(fourth)];
        block.start() + usize::from(self.ranks[usize::from(bottom)])
    }

    /// Brings it into the processor's cache. Between two jobs it seldom stays there, and reading
    /// it all in order takes less time than missing a tenth of it.
    pub fn prefetch(&self) {
        black_box(first_of_each_line(&self.distances.0).fold(0, |all, byte| all | byte));
        black_box(first_of_each_line(&self.blocks[..]).fold(0, |all, block| all | block.0));
        black_box(first_of_each_line(&self.ranks[..]).fold(0, |all, rank| all | rank));
    }

    /// A colouring's index, and the symmetry that takes it to the colouring of that entry.
    #[inline]
    pub fn locate(&self, colouring: Colouring) -> (usize, usize) {
        (self.index(colouring), self.block(colouring).symmetry())
    }

    /// As [`Colouring::image`], but with no branch.
    #[inline]
    pub fn image(&self, colouring: Colouring, symmetry: usize) -> Colouring {
        let [upper, lower] = &self.images[symmetry % Colouring::SYMMETRIES];
        let [first, second, third, fourth] = colouring.rows().map(usize::from);
        let top = upper[first] | lower[second];
        let bottom = upper[third] | lower[fourth];
        Colouring(u32::from(bottom) << 16 | u32::from(top))
    }

    /// The colouring of each entry.
    pub fn colourings(&self) -> Vec<Colouring> {
        let halves = possible_halves();
        let mut colourings = vec![Colouring::SOLVED; ENTRIES];
        for &(top, counts) in &halves {
            if self.blocks[usize::from(top)].symmetry() == 0 {
                let rest = counts.map(|count| 4 - count);
                for &(bottom, _) in halves.iter().filter(|(_, counts)| *counts == rest) {
                    let colouring = Colouring(u32::from(bottom) << 16 | u32::from(top));
                    colourings[self.index(colouring)] = colouring;
                }
            }
        }
        colourings
    }

    /// A database with only the solved colouring filled in.
    pub fn blank() -> Self {
        let images = std::array::from_fn(|symmetry| {
            [0, 1].map(|row| {
                let mask = 0xff << (8 * (row ^ symmetry >> 3));
                let image = |bits| Colouring((bits as u32) << (8 * row)).image(symmetry);
                std::array::from_fn(|bits| image(bits).halves()[0] & mask)
            })
        });
        let Layout { blocks, ranks } = lay_out();
        let mut database = Self { blocks, images, ranks, distances: Nibbles::far(ENTRIES) };
        let solved = database.index(Colouring::SOLVED);
        database.distances.set(solved, 0);
        database
    }

    /// Fills in and queues the neighbours of `from` that are new.
    pub fn expand(&mut self, from: Colouring, queue: &mut Vec<Colouring>) {
        let further = self.distance(from) + 1;
        let neighbours = from.neighbours();
        let mut indexes = [0; 16];
        // These are read in a loop of their own, so that the cache misses overlap.
        let mut unreached = 0_u16;
        for (step, index) in indexes.iter_mut().enumerate() {
            *index = self.index(neighbours[step]);
            unreached |= u16::from(self.distances.get(*index) == FAR) << step;
        }
        while unreached != 0 {
            let step = unreached.trailing_zeros() as usize;
            unreached &= unreached - 1;
            let to = neighbours[step];
            let index = indexes[step];
            if self.distances.get(index) != FAR {
                continue;
            }
            self.distances.set(index, further);
            if further + 1 < FAR {
                queue.push(to);
            }
            // The colouring has other entries, which the queue would not reach.
            if self.block(to).is_ambiguous() {
                for symmetry in 1..Colouring::SYMMETRIES {
                    let index = self.index(to.image(symmetry));
                    self.distances.set(index, further);
                }
            }
        }
    }
}

/// Each top half's block, and each bottom half's rank.
struct Layout {
    blocks: Box<[Block; HALVES]>,
    ranks: Box<[u16; HALVES]>,
}

fn lay_out() -> Layout {
    // A half has from 0 to 4 cells of each colour, so its counts are a number in base 5.
    let key = |counts: [usize; 4]| counts.iter().fold(0, |key, count| key * 5 + count);
    let halves = possible_halves();
    let mut ranks = per_half::<u16>();
    let mut totals = [0; 5 * 5 * 5 * 5];
    for &(half, counts) in &halves {
        ranks[usize::from(half)] = totals[key(counts)];
        totals[key(counts)] += 1;
    }
    let mut blocks = per_half::<Block>();
    let mut entries = 0;
    for &(half, counts) in &halves {
        let images: [u16; Colouring::SYMMETRIES] =
            std::array::from_fn(|symmetry| Colouring(half.into()).image(symmetry).halves()[0]);
        let (least, symmetry) = images.into_iter().zip(0..).min().expect("there are symmetries");
        blocks[usize::from(half)] = if least < half {
            let block = blocks[usize::from(least)];
            Block::new(block.start(), symmetry, block.is_ambiguous())
        } else {
            let start = entries;
            entries += usize::from(totals[key(counts.map(|count| 4 - count))]);
            Block::new(start, symmetry, images[1..].contains(&half))
        };
    }
    assert_eq!(entries, ENTRIES);
    Layout { blocks, ranks }
}

/// Each half that a colouring can have, with its counts of the colours.
fn possible_halves() -> Vec<(u16, [usize; 4])> {
    let halves = (0..=u16::MAX).map(|half| (half, colour_counts(half, 8)));
    halves.filter(|(_, counts)| counts.iter().all(|&count| count <= 4)).collect()
}

fn first_of_each_line<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(CACHE_LINE / size_of::<T>())
}

fn per_half<T: Clone + Default>() -> Box<[T; HALVES]> {
    vec![T::default(); HALVES].try_into().ok().expect("the length is right")
}
