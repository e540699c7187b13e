//! A pattern database that is too large to build at start-up, and so is kept on disk.
//!
//! It refines a colouring: the tiles of two colours also remember whether their home column is odd.
//! Two of each colour's four do, so an entry of the small database becomes 6 × 6 entries here.

use std::array::from_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::colouring::{Colouring, LOW_BITS};
use super::pattern_database::{ENTRIES, PatternDatabase};
use super::tables::Tables;
use crate::search::{Budget, BuildProgress, Table, TableKind, TableRecipe, share_out};

/// Stands for this distance or more.
pub(super) const FAR: u8 = 12;
/// The ways to pick two of a colour's four tiles, as masks.
const PAIRS: [usize; 6] = [0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100];
/// By such a mask, its place in [`PAIRS`].
const PAIR_NUMBERS: [u8; 16] = [0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0, 5, 0, 0, 0];
const REFINEMENTS: usize = PAIRS.len() * PAIRS.len();
const ENTRIES_AT_A_TIME: usize = 4096;

fn kind() -> TableKind {
    TableKind { name: "tile-loop-4x4".into(), version: 1, bytes: ENTRIES * REFINEMENTS / 2 }
}

pub(crate) fn table_recipes() -> Vec<TableRecipe> {
    let about = "A pattern database for shortest solutions".into();
    vec![TableRecipe { kind: kind(), about, needs: Vec::new(), build: Box::new(build) }]
}

/// A colouring, and in the low bit of each cell, whether its tile's home column is odd.
#[derive(Clone, Copy)]
pub(super) struct Refined {
    pub colours: Colouring,
    pub odd: Colouring,
}

impl Refined {
    const SOLVED: Self = Self { colours: Colouring::SOLVED, odd: Colouring(0x4444_4444) };

    /// The pattern that is as far from solved, but in which the other two colours are refined.
    #[inline(always)]
    pub fn of_lower_rows(self) -> Self {
        let colours = Colouring(self.colours.0.rotate_left(16) ^ LOW_BITS << 1);
        Self { colours, odd: Colouring(self.odd.0.rotate_left(16)) }
    }

    /// The colouring's entry in the small database, and which of its refinements this is.
    #[inline(always)]
    fn locate(self, patterns: &PatternDatabase) -> (usize, usize) {
        let (entry, symmetry) = patterns.locate(self.colours);
        let colours = patterns.image(self.colours, symmetry);
        // A turn by one cell and a mirror each swap odd and even columns. The swap of rows flips
        // the low bits, as it should for colours, so that is undone.
        let flips = (symmetry & 0b1101).count_ones() % 2;
        let odd = patterns.image(self.odd, symmetry).0 ^ (flips * LOW_BITS);
        let first = pair_number(colours.cells_of(0), odd);
        let second = pair_number(colours.cells_of(1), odd);
        (entry, first * PAIRS.len() + second)
    }

    fn from_number(colours: Colouring, refinement: usize) -> Self {
        let pairs = [refinement / PAIRS.len(), refinement % PAIRS.len()].map(|pair| PAIRS[pair]);
        let mut odd = 0;
        for (colour, pair) in pairs.into_iter().enumerate() {
            for (tile, cell) in each_cell(colours.cells_of(colour)).into_iter().enumerate() {
                odd |= cell * (pair >> tile & 1) as u32;
            }
        }
        Self { colours, odd: Colouring(odd) }
    }
}

#[inline(always)]
fn each_cell(mut cells: u32) -> [u32; 4] {
    from_fn(|_| {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        lowest
    })
}

#[inline(always)]
fn pair_number(cells: u32, odd: u32) -> usize {
    let mut pair = 0;
    for (tile, cell) in each_cell(cells).into_iter().enumerate() {
        pair |= usize::from(odd & cell != 0) << tile;
    }
    PAIR_NUMBERS[pair].into()
}

/// The table, once every byte of it has been found sound.
#[derive(Clone, Copy)]
pub(super) struct RefinedDatabase<'a> {
    /// Two to a byte.
    distances: &'a [u8],
}

impl<'a> RefinedDatabase<'a> {
    pub fn find(budget: &Budget) -> Option<Arc<Table>> {
        budget.tables()?.get(&kind())
    }

    /// A search reads all over the table, so it is checked as a whole. `None` if it is damaged, or
    /// if the budget ends first, in which case the next search carries on.
    pub fn check(table: &'a Table, budget: &Budget) -> Option<Self> {
        let distances = budget.building_tables(|| table.read_all(|| budget.check().is_ok()))?;
        Some(Self { distances })
    }

    #[inline(always)]
    pub fn index(pattern: Refined, patterns: &PatternDatabase) -> u32 {
        let (entry, refinement) = pattern.locate(patterns);
        (entry * REFINEMENTS + refinement) as u32
    }

    /// The fewest moves that solve the pattern at `index`, up to [`FAR`].
    #[inline(always)]
    pub fn distance(self, index: u32) -> u8 {
        self.distances[index as usize / 2] >> (index % 2 * 4) & 0xf
    }
}

/// A breadth-first search in which each pattern that is not yet reached looks for a neighbour that
/// is. So a thread writes only its own entries, and equivalent entries need no care.
fn build(budget: &Budget, progress: BuildProgress) -> Result<Vec<u8>> {
    let patterns = &Tables::shared(budget)?.patterns;
    let colourings = patterns.colourings();
    // For each colouring, a bit for each of its refinements.
    let mut reached = vec![0_u64; ENTRIES];
    let (entry, refinement) = Refined::SOLVED.locate(patterns);
    reached[entry] = 1 << refinement;

    let mut table = vec![0; ENTRIES * REFINEMENTS / 2];
    let further: Vec<AtomicU64> = (0..ENTRIES).map(|_| AtomicU64::new(0)).collect();
    for distance in 1..=FAR {
        // Each distance is the number of passes that its pattern was not reached in.
        for (bytes, reached) in table.chunks_exact_mut(REFINEMENTS / 2).zip(&reached) {
            for (pair, byte) in bytes.iter_mut().enumerate() {
                let unreached = (!reached >> (2 * pair)) as u8;
                *byte += unreached & 1 | (unreached & 2) << 3;
            }
        }
        if distance == FAR {
            break;
        }
        share_out(ENTRIES.div_ceil(ENTRIES_AT_A_TIME), budget, |part| {
            for entry in (part * ENTRIES_AT_A_TIME..ENTRIES).take(ENTRIES_AT_A_TIME) {
                if patterns.distance(colourings[entry]) <= distance {
                    let now = one_move_further(colourings[entry], entry, &reached, patterns);
                    further[entry].store(now, Relaxed);
                }
            }
            anyhow::Ok(())
        })?;
        reached = further.iter().map(|mask| mask.load(Relaxed)).collect();
        progress((f64::from(distance) / f64::from(FAR - 1)).powi(6));
    }
    Ok(table)
}

/// The refinements of a colouring that are reached, or are one move from one that is.
fn one_move_further(
    colours: Colouring,
    entry: usize,
    reached: &[u64],
    patterns: &PatternDatabase,
) -> u64 {
    let mut now = reached[entry];
    if now.count_ones() as usize == REFINEMENTS {
        return now;
    }
    let neighbours = colours.neighbours();
    let near = neighbours.map(|neighbour| reached[patterns.locate(neighbour).0]);
    for refinement in (0..REFINEMENTS).filter(|refinement| reached[entry] >> refinement & 1 == 0) {
        let odd = Refined::from_number(colours, refinement).odd.neighbours();
        let is_near = (0..near.len()).any(|step| {
            let pattern = Refined { colours: neighbours[step], odd: odd[step] };
            near[step] != 0 && near[step] >> pattern.locate(patterns).1 & 1 == 1
        });
        now |= u64::from(is_near) << refinement;
    }
    now
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Whatever the index does with symmetries, each entry must stand for patterns that are equally
    /// far from solved. Then the entries of their neighbours are the same too.
    #[test]
    fn patterns_that_share_an_entry_have_the_same_neighbours() {
        let patterns = &Tables::shared(&Budget::new(Duration::MAX)).unwrap().patterns;
        let colourings = patterns.colourings();
        let neighbours = |pattern: Refined| {
            let odd = pattern.odd.neighbours();
            let each = pattern.colours.neighbours().into_iter().zip(odd);
            each.map(|(colours, odd)| Refined { colours, odd })
        };
        // A colouring with a symmetric top half has several entries, so this is the least of them.
        let class = |pattern: Refined| {
            let images = (0..Colouring::SYMMETRIES).map(|symmetry| {
                let flips = u32::from(matches!(symmetry & 0b101, 0b001 | 0b100)) * LOW_BITS;
                let odd = Colouring(pattern.odd.0 << 1 & !LOW_BITS).image(symmetry).0 >> 1;
                Refined { colours: pattern.colours.image(symmetry), odd: Colouring(odd ^ flips) }
            });
            images.map(|image| image.locate(patterns)).min().unwrap()
        };
        let around = |pattern| {
            let mut classes: Vec<_> = neighbours(pattern).map(class).collect();
            classes.sort_unstable();
            classes
        };

        let mut rng = fastrand::Rng::with_seed(1);
        let mut pattern = Refined::SOLVED;
        assert_eq!(pattern.of_lower_rows().locate(patterns), pattern.locate(patterns));
        for _ in 0..2000 {
            pattern = neighbours(pattern).nth(rng.usize(..16)).unwrap();
            let (entry, refinement) = pattern.locate(patterns);
            assert_eq!(
                around(Refined::from_number(colourings[entry], refinement)),
                around(pattern)
            );
        }
    }
}
