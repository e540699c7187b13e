//! The other solutions that are known, each as the cells where it differs from the one meant.

use super::hitting_set::{Cell, Set, is_hit};
use crate::games::bimaru::rules::{Axis, Grid, Hint, MAX_SIDE, Puzzle};
use crate::games::bimaru::search::portfolio;
use crate::search::{Budget, HighWater, Stopped};

/// How many solutions are asked for at a time.
const BATCH: usize = 64;

pub(super) struct Rivals<'a> {
    puzzle: &'a Puzzle,
    pub meant: Grid,
    pub differences: Vec<Set>,
    memory: HighWater,
    bytes: usize,
}

impl<'a> Rivals<'a> {
    /// `meant` is a solution of the puzzle.
    pub fn new(puzzle: &'a Puzzle, meant: Grid, budget: &Budget) -> Self {
        Self { puzzle, meant, differences: Vec::new(), memory: HighWater::new(budget), bytes: 0 }
    }

    pub fn hints_at(&self, cells: &[Cell]) -> Vec<Hint> {
        cells.iter().map(|&cell| Hint::shown_by(&self.meant, place_of(cell))).collect()
    }

    /// Those that hints at these cells would not rule out.
    pub fn surviving(&self, cells: &[Cell]) -> impl Iterator<Item = &Set> {
        self.differences.iter().filter(|set| !is_hit(set, cells))
    }

    /// Whether it is proved, within an allowance of work, that hints at these cells leave only the
    /// solution that is meant. Any rival that it finds is remembered.
    pub fn are_ruled_out_by(
        &mut self,
        cells: &[Cell],
        allowance: u64,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        budget.check()?;
        if self.surviving(cells).next().is_some() {
            return Ok(false);
        }
        let hinted = self.puzzle.plus(&self.hints_at(cells));
        let found = portfolio::search(&hinted, BATCH, allowance, budget);
        if let Some(stopped) = found.stopped() {
            return Err(stopped);
        }
        for grid in found.grids.iter().filter(|grid| **grid != self.meant) {
            let set = difference(&self.meant, grid);
            // The search for a hitting set keeps lists of them too.
            self.bytes += size_of_val(&*set) + 8 * size_of::<Set>();
            self.memory.cover_unless_small(self.bytes)?;
            self.differences.push(set);
        }
        Ok(found.is_exhaustive() && found.grids.len() == 1)
    }
}

pub(super) fn cell_at((row, column): (usize, usize)) -> Cell {
    (row * MAX_SIDE + column) as Cell
}

fn place_of(cell: Cell) -> (usize, usize) {
    (usize::from(cell) / MAX_SIDE, usize::from(cell) % MAX_SIDE)
}

/// The cells that show different shapes in two solutions.
fn difference(one: &Grid, other: &Grid) -> Set {
    let either = std::array::from_fn(|row| one[Axis::Across][row] | other[Axis::Across][row]);
    let differs =
        |&(row, column): &(usize, usize)| one.shape(row, column) != other.shape(row, column);
    Grid::from(either).cells().filter(differs).map(cell_at).collect()
}
