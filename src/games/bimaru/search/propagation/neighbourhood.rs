//! A number's eight neighbours, as a table constraint.
//!
//! Few patterns of ship cells can lie round a cell of water, as no two may meet at a corner. Those
//! that fit the board say which cells are water, which are ship cells, and which neighbours no
//! ship can link.

use super::board::{Board, Dead};
use super::ship_class::ShipClass;
use crate::games::bimaru::rules::{Axis, Lines, Number, bits};

/// The 3x3 cells with a number in the middle, as nine bits in reading order.
type Block = u16;

const CENTRE: Block = 0b000_010_000;
const ABOVE_AND_BELOW: Block = 0b010_000_010;
const LEFT_AND_RIGHT: Block = 0b000_101_000;
/// The cells whose neighbour to the right is in the block too.
const NOT_RIGHTMOST: Block = 0b011_011_011;

/// The patterns with each count of ship cells. Each list is filled up to a whole number of vector
/// registers with a pattern that never fits.
const PATTERNS: [[Block; 48]; 9] = {
    let mut patterns = [[CENTRE; 48]; 9];
    let mut lengths = [0; 9];
    let mut block = 0;
    while block < 1 << 9 {
        let touches = block & ABOVE_AND_BELOW != 0 && block & LEFT_AND_RIGHT != 0;
        if block & CENTRE == 0 && !touches {
            let count = block.count_ones() as usize;
            patterns[count][lengths[count]] = block;
            lengths[count] += 1;
        }
        block += 1;
    }
    patterns
};

/// The cells where some pattern has a run of two ship cells start along one axis, and of three.
#[derive(Default)]
struct Runs {
    pairs: Block,
    triples: Block,
}

/// The number's cell must be water, and its count at most 8. `ships` and `undecided` are by rows.
/// Gives whether more than one pattern is left.
#[inline(always)]
pub(super) fn apply(
    number: Number,
    (ships, undecided): (&Lines, &Lines),
    board: &mut Board,
    classes: &mut [ShipClass],
) -> Result<bool, Dead> {
    let ships = block_of(ships, number);
    let undecided = block_of(undecided, number);
    let mut in_some = 0;
    let mut in_all = Block::MAX;
    let mut across = Runs::default();
    let mut down = Runs::default();
    for pattern in PATTERNS[number.count] {
        let fits = if pattern & !undecided == ships { Block::MAX } else { 0 };
        in_all &= pattern | !fits;
        let pattern = pattern & fits;
        in_some |= pattern;
        across.add(pattern, Axis::Across);
        down.add(pattern, Axis::Down);
    }
    if in_all == Block::MAX {
        return Err(Dead);
    }

    for (row, column) in cells_of(undecided & !in_some, number) {
        board.flood(Axis::Across, row, 1 << column);
    }
    for (row, column) in cells_of(undecided & in_all, number) {
        board.fill(Axis::Across, row, 1 << column);
    }
    for (axis, runs) in [(Axis::Across, across), (Axis::Down, down)] {
        let lost_pairs = followed(in_some, axis) & !runs.pairs;
        let lost_triples = followed(runs.pairs, axis) & !runs.triples;
        for (lost, length) in [(lost_pairs, 2), (lost_triples, 3)] {
            for cell in cells_of(lost, number) {
                classes.iter_mut().for_each(|class| class.forbid_over_run(axis, cell, length));
            }
        }
    }
    Ok(in_some != in_all)
}

impl Runs {
    #[inline(always)]
    fn add(&mut self, pattern: Block, axis: Axis) {
        let pairs = followed(pattern, axis);
        self.pairs |= pairs;
        self.triples |= followed(pairs, axis);
    }
}

/// Those of `cells` whose next cell along the axis is one of them too.
#[inline(always)]
fn followed(cells: Block, axis: Axis) -> Block {
    match axis {
        Axis::Across => cells & cells >> 1 & NOT_RIGHTMOST,
        Axis::Down => cells & cells >> 3,
    }
}

#[inline(always)]
fn block_of(rows: &Lines, number: Number) -> Block {
    let three_cells = |row: usize| {
        let cells = u64::from(rows.get(row).copied().unwrap_or(0));
        (cells << 1 >> number.column & 0b111) as Block
    };
    let above = three_cells(number.row.wrapping_sub(1));
    above | three_cells(number.row) << 3 | three_cells(number.row + 1) << 6
}

/// The block must have no cell that is off the board.
#[inline(always)]
fn cells_of(block: Block, number: Number) -> impl Iterator<Item = (usize, usize)> {
    bits(block.into()).map(move |bit| (number.row + bit / 3 - 1, number.column + bit % 3 - 1))
}
