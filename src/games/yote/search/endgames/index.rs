//! A position's place in its table.
//!
//! The board has four symmetries, and only a position's least image is kept. The smaller side's
//! stones pick a row. Within it, the larger side's stones are ranked among the cells that are left,
//! by the combinatorial number system. Each side to move has its own half of the rows, unless the
//! sides are equal.

use std::sync::OnceLock;

use super::material::Material;
use crate::games::yote::rules::{Bits, Position, Side, StandardGrid};

const CELLS: usize = 30;
const MOST: usize = Material::MOST_STONES as usize;

/// Pascal's triangle: the ways to choose `[stones]` of `[cells]`.
static CHOOSE: [[u32; 32]; MOST] = {
    let mut choose = [[0; 32]; MOST];
    choose[0] = [1; 32];
    let mut stones = 1;
    while stones < MOST {
        let mut cells = 1;
        while cells < 32 {
            choose[stones][cells] = choose[stones][cells - 1] + choose[stones - 1][cells - 1];
            cells += 1;
        }
        stones += 1;
    }
    choose
};

/// The rows for one number of stones on the smaller side.
struct Rows {
    /// The sets of cells that are the least of their images, in order.
    sets: Vec<u32>,
    /// By such a set's rank among all sets of its size: its place in `sets`.
    numbers: Vec<u16>,
}

impl Rows {
    fn of(stones: u8) -> &'static Self {
        static ROWS: [OnceLock<Rows>; MOST / 2] = [const { OnceLock::new() }; MOST / 2];
        ROWS[usize::from(stones) - 1].get_or_init(|| {
            let mut rows = Self { sets: Vec::new(), numbers: Vec::new() };
            for set in sets(CELLS, stones) {
                rows.numbers.push(rows.sets.len() as u16);
                if least_image(set, 0).0 == set {
                    rows.sets.push(set);
                }
            }
            rows
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: usize,
    pub column: usize,
}

/// The layout of one material's table.
#[derive(Clone, Copy)]
pub(super) struct Index {
    material: Material,
    rows: &'static Rows,
    pub row_length: usize,
}

impl Index {
    pub fn new(material: Material) -> Self {
        let row_length = CHOOSE[usize::from(material.more)][CELLS - usize::from(material.fewer)];
        Self { material, rows: Rows::of(material.fewer), row_length: row_length as usize }
    }

    pub fn row_count(&self) -> usize {
        let halves = if self.material.more == self.material.fewer { 1 } else { 2 };
        halves * self.rows.sets.len()
    }

    pub fn len(&self) -> usize {
        self.row_count() * self.row_length
    }

    /// The place of the position in which the owner of `mover` is to move.
    #[inline(always)]
    pub fn of(&self, mover: u32, waiter: u32, mover_has_fewer: bool) -> Place {
        let (fewer, more) = if mover_has_fewer { (mover, waiter) } else { (waiter, mover) };
        let (fewer, more) = least_image(fewer, more);
        let half = usize::from(mover_has_fewer) * self.rows.sets.len();
        let row = half + usize::from(self.rows.numbers[rank(fewer)]);
        Place { row, column: rank(without_cells(more, fewer)) }
    }

    /// The number of a position's entry.
    #[inline(always)]
    pub fn of_position(&self, Position { mover, waiter, .. }: &Position<u32>) -> usize {
        let place = self.of(mover.board, waiter.board, mover.stones < waiter.stones);
        place.row * self.row_length + place.column
    }

    /// The larger side's stones at each place in a row, as [`position`](Self::position) takes them.
    pub fn columns(&self) -> Vec<u32> {
        sets(CELLS - usize::from(self.material.fewer), self.material.more).collect()
    }

    /// `None` for a place that is unused, because an image of its position comes before it.
    #[inline(always)]
    pub fn position(&self, row: usize, column: u32) -> Option<Position<u32>> {
        let in_second_half = row.checked_sub(self.rows.sets.len());
        let fewer = self.rows.sets[in_second_half.unwrap_or(row)];
        let more = with_cells(column, fewer);
        let position = Position {
            mover: Side { board: more, reserve: 0, stones: self.material.more },
            waiter: Side { board: fewer, reserve: 0, stones: self.material.fewer },
            quiet: 0,
        };
        let position = if in_second_half.is_none() { position } else { position.passed() };
        (least_image(fewer, more) == (fewer, more)).then_some(position)
    }
}

/// Every set of so many stones on the first `cells`, in order of rank, by Gosper's hack.
fn sets(cells: usize, stones: u8) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << stones) - 1), next).take_while(move |&set| set < 1 << cells)
}

/// How many sets of the same size are less than this one.
#[inline(always)]
fn rank(set: u32) -> usize {
    let ways = set.cells().zip(&CHOOSE[1..]).map(|(cell, ways)| ways[usize::from(cell) % 32]);
    ways.sum::<u32>() as usize
}

/// Closes up a set over the cells of `gaps`, none of which it holds.
#[inline(always)]
fn without_cells(mut set: u32, gaps: u32) -> u32 {
    for (closed, gap) in (0..).zip(gaps.cells()) {
        let below = (1 << (gap - closed)) - 1;
        set = set & below | (set & !below) >> 1;
    }
    set
}

/// The reverse of [`without_cells`].
#[inline(always)]
fn with_cells(mut set: u32, gaps: u32) -> u32 {
    for gap in gaps.cells() {
        let below = (1 << gap) - 1;
        set = set & below | (set & !below) << 1;
    }
    set
}

/// Of the four images of two sets, the one with the least `first`, and then the least `second`.
#[inline(always)]
fn least_image(first: u32, second: u32) -> (u32, u32) {
    let least = StandardGrid::images(first, second).into_iter().fold(u64::MAX, u64::min);
    ((least >> 32) as u32, least as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_used_place_holds_the_position_that_has_that_index() {
        for material in Material::ALL {
            let index = Index::new(material);
            let columns = index.columns();
            assert_eq!(columns.len(), index.row_length);
            for place in (0..index.len()).step_by(index.len() / 5003) {
                let column = columns[place % index.row_length];
                if let Some(position) = index.position(place / index.row_length, column) {
                    assert_eq!(position.mover.board & position.waiter.board, 0);
                    assert_eq!(index.of_position(&position), place);
                }
            }
        }
    }
}
