//! The two tables that bound a 4x4 board's distance, built on first use and shared.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use super::colouring::{Colouring, colour_counts};
use crate::search::{Budget, MEGABYTE, Stopped};

const UNREACHED: u8 = u8::MAX;
/// Stands for this distance or more. Few colourings need more, and finding them would triple the
/// time to build.
const FAR: u8 = 10;
/// The ways to colour a row, if order does not matter.
const MIXES: usize = 35;
const HALVES: usize = 1 << 16;
/// The tables, and the queue that fills them.
const BUILDING_MEMORY: usize = 24 * MEGABYTE;

static SHARED: Shelf = Shelf::new();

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

    fn len(&self) -> usize {
        2 * self.0.len()
    }

    #[inline]
    fn get(&self, index: usize) -> u8 {
        self.0[index / 2] >> (index % 2 * 4) & 0xf
    }

    fn set(&mut self, index: usize, distance: u8) {
        self.0[index / 2] ^= (self.get(index) ^ distance) << (index % 2 * 4);
    }
}

pub(super) struct Tables {
    mixes: [u8; 256],
    /// By the mixes of three rows, which fix the fourth.
    walks: Vec<u8>,
    blocks: Box<[Block; HALVES]>,
    /// What each symmetry makes of the first and the second row of a half.
    images: [[[u16; 256]; 2]; Colouring::SYMMETRIES],
    /// A bottom half's place among those with the same counts of colours.
    ranks: Box<[u16; HALVES]>,
    distances: Nibbles,
}

impl Tables {
    pub fn if_built() -> Option<&'static Self> {
        SHARED.built.get()
    }

    pub fn shared(budget: &Budget) -> Result<&'static Self, Stopped> {
        budget.building_tables(|| SHARED.get(budget))
    }

    /// The walking distance: the fewest column moves that sort the colours, if row moves are free.
    #[inline]
    pub fn walk(&self, colouring: Colouring) -> u8 {
        self.walks[self.walk_index(colouring)]
    }

    /// The fewest moves that sort the colours, up to [`FAR`].
    #[inline]
    pub fn distance(&self, colouring: Colouring) -> u8 {
        self.distances.get(self.index(colouring))
    }

    #[inline]
    fn walk_index(&self, colouring: Colouring) -> usize {
        let mix = |row: usize| usize::from(self.mixes[usize::from(colouring.rows()[row])]);
        (mix(0) * MIXES + mix(1)) * MIXES + mix(2)
    }

    #[inline]
    fn block(&self, colouring: Colouring) -> Block {
        self.blocks[usize::from(colouring.halves()[0])]
    }

    #[inline]
    fn index(&self, colouring: Colouring) -> usize {
        let (block, [.., third, fourth]) = (self.block(colouring), colouring.rows());
        let images = &self.images[block.symmetry()];
        let bottom = images[0][usize::from(third)] | images[1][usize::from(fourth)];
        block.start() + usize::from(self.ranks[usize::from(bottom)])
    }

    /// The indexes, with no distance filled in.
    fn blank() -> Self {
        let mut seen = Vec::new();
        let mixes = std::array::from_fn(|row| {
            let counts = colour_counts(row as u16, 4);
            seen.iter().position(|mix| *mix == counts).unwrap_or_else(|| {
                seen.push(counts);
                seen.len() - 1
            }) as u8
        });
        let images = std::array::from_fn(|symmetry| {
            [0, 1].map(|row| {
                let mask = 0xff << (8 * (row ^ symmetry >> 3));
                let image = |bits| Colouring((bits as u32) << (8 * row)).image(symmetry);
                std::array::from_fn(|bits| image(bits).halves()[0] & mask)
            })
        });
        let (blocks, ranks, entries) = lay_out();
        let (walks, distances) = (vec![UNREACHED; MIXES.pow(3)], Nibbles::far(entries));
        Self { mixes, walks, blocks, images, ranks, distances }
    }
}

/// Each top half's block, each bottom half's rank, and the number of entries.
fn lay_out() -> (Box<[Block; HALVES]>, Box<[u16; HALVES]>, usize) {
    let key = |counts: [usize; 4]| counts.iter().fold(0, |key, count| key * 5 + count);
    let halves = (0..=u16::MAX).map(|half| (half, colour_counts(half, 8)));
    let halves: Vec<_> = halves.filter(|(_, counts)| counts.iter().all(|&n| n <= 4)).collect();
    let (mut ranks, mut totals) = (per_half::<u16>(), [0; 5 * 5 * 5 * 5]);
    for &(half, counts) in &halves {
        ranks[usize::from(half)] = totals[key(counts)];
        totals[key(counts)] += 1;
    }
    let (mut blocks, mut entries) = (per_half::<Block>(), 0);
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
    (blocks, ranks, entries)
}

fn per_half<T: Clone + Default>() -> Box<[T; HALVES]> {
    vec![T::default(); HALVES].try_into().ok().expect("the length is right")
}

/// A breadth-first search that can be left and taken up again.
struct Frontier {
    queue: Vec<Colouring>,
    next: usize,
}

impl Frontier {
    fn new(capacity: usize) -> Self {
        let mut queue = Vec::with_capacity(capacity);
        queue.push(Colouring::SOLVED);
        Self { queue, next: 0 }
    }

    fn drain(
        &mut self,
        budget: &Budget,
        mut expand: impl FnMut(Colouring, &mut Vec<Colouring>),
    ) -> Result<(), Stopped> {
        let mut meter = budget.meter();
        while let Some(&colouring) = self.queue.get(self.next) {
            meter.tick()?;
            expand(colouring, &mut self.queue);
            self.next += 1;
        }
        Ok(())
    }
}

struct Builder {
    tables: Tables,
    walks: Frontier,
    distances: Frontier,
}

impl Builder {
    fn new() -> Self {
        let mut tables = Tables::blank();
        let (walk, distance) =
            (tables.walk_index(Colouring::SOLVED), tables.index(Colouring::SOLVED));
        tables.walks[walk] = 0;
        tables.distances.set(distance, 0);
        let walks = Frontier::new(tables.walks.len());
        Self { walks, distances: Frontier::new(tables.distances.len()), tables }
    }

    fn resume(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let tables = &mut self.tables;
        self.walks.drain(budget, |from, queue| expand_walk(tables, from, queue))?;
        self.distances.drain(budget, |from, queue| expand_distance(tables, from, queue))
    }
}

fn expand_walk(tables: &mut Tables, from: Colouring, queue: &mut Vec<Colouring>) {
    let further = tables.walk(from) + 1;
    // Free row moves can bring any one cell of each row into the first column.
    for turns in 0..256 {
        let lined_up = (0..4).fold(from, |rows, row| rows.turn_row(row, turns >> (2 * row) & 3));
        for to in [1, 3].map(|steps| lined_up.turn_column(0, steps)) {
            let index = tables.walk_index(to);
            if tables.walks[index] == UNREACHED {
                tables.walks[index] = further;
                queue.push(to);
            }
        }
    }
}

fn expand_distance(tables: &mut Tables, from: Colouring, queue: &mut Vec<Colouring>) {
    let further = tables.distance(from) + 1;
    let (neighbours, mut indexes) = (from.neighbours(), [0; 16]);
    // These are read in a loop of their own, so that the cache misses overlap.
    let mut unreached = 0_u16;
    for (step, index) in indexes.iter_mut().enumerate() {
        *index = tables.index(neighbours[step]);
        unreached |= u16::from(tables.distances.get(*index) == FAR) << step;
    }
    while unreached != 0 {
        let step = unreached.trailing_zeros() as usize;
        unreached &= unreached - 1;
        let (to, index) = (neighbours[step], indexes[step]);
        if tables.distances.get(index) != FAR {
            continue;
        }
        tables.distances.set(index, further);
        if further + 1 < FAR {
            queue.push(to);
        }
        if tables.block(to).is_ambiguous() {
            for symmetry in 1..Colouring::SYMMETRIES {
                let index = tables.index(to.image(symmetry));
                tables.distances.set(index, further);
            }
        }
    }
}

/// The tables, or the work done on them so far.
struct Shelf {
    built: OnceLock<Tables>,
    unfinished: Mutex<Option<Builder>>,
}

impl Shelf {
    const fn new() -> Self {
        Self { built: OnceLock::new(), unfinished: Mutex::new(None) }
    }

    /// One caller builds while the others wait, each within its own budget. If the builder is
    /// stopped, the next takes over its work.
    fn get(&self, budget: &Budget) -> Result<&Tables, Stopped> {
        let mut unfinished = loop {
            if let Some(tables) = self.built.get() {
                return Ok(tables);
            }
            budget.check()?;
            match self.unfinished.try_lock() {
                Ok(guard) => break guard,
                // The builder is taken out while it runs, so a panic leaves nothing half done.
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        if let Some(tables) = self.built.get() {
            return Ok(tables);
        }
        let _memory = budget.reserve(BUILDING_MEMORY)?;
        let mut builder = unfinished.take().unwrap_or_else(Builder::new);
        if builder.resume(budget).is_err() {
            *unfinished = Some(builder);
            return Err(Stopped::Memory);
        }
        Ok(self.built.get_or_init(|| builder.tables))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_is_stopped_again_and_again_gives_true_distances() {
        let shelf = Shelf::new();
        let mut tries =
            std::iter::repeat_with(|| shelf.get(&Budget::new(Duration::from_millis(20))));
        let tables = tries.find_map(Result::ok).unwrap();
        assert_eq!(tables.walks.iter().filter(|&&walk| walk != UNREACHED).count(), 10_147);
        let (mut rng, mut colouring) = (fastrand::Rng::with_seed(6), Colouring::SOLVED);
        for _ in 0..100_000 {
            colouring = colouring.neighbours()[rng.usize(..16)];
            let nearest =
                colouring.neighbours().map(|next| tables.distance(next)).into_iter().min();
            let expected = if colouring == Colouring::SOLVED { 0 } else { nearest.unwrap() + 1 };
            assert_eq!(tables.distance(colouring), expected.min(FAR));
            assert!(tables.walk(colouring) <= expected);
        }
    }

    #[test]
    fn a_job_waits_for_another_builder_only_within_its_budget() {
        let shelf = Shelf::new();
        let _building = shelf.unfinished.lock().unwrap();
        assert!(shelf.get(&Budget::new(Duration::from_millis(5))).is_err());
    }
}
