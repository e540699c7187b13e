//! A puzzle's sums, and which of them a change to the board calls for.

use std::array::from_fn;
use std::sync::Arc;

use super::board::{Board, Dead};
use super::ship_class::ShipClass;
use super::sum::Sum;
use super::{neighbourhood, subset_sum};
use crate::games::bimaru::rules::{Axis, Lines, Puzzle};

#[derive(Debug)]
pub(super) struct Sums {
    pub all: Arc<[Sum]>,
    /// The places in `all` of those that may have a cell left to decide.
    open: Vec<u16>,
    /// By rows, the cells that were undecided when they were last applied, if they have been.
    undecided: Option<Lines>,
}

impl Clone for Sums {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), open: self.open.clone(), undecided: self.undecided }
    }

    /// Keeps the allocation, which the derived version would not.
    fn clone_from(&mut self, source: &Self) {
        self.all.clone_from(&source.all);
        self.open.clone_from(&source.open);
        self.undecided = source.undecided;
    }
}

impl Sums {
    /// `None` if the puzzle has none.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let all = Sum::all_of(puzzle);
        let open = (0..all.len() as u16).collect();
        (!all.is_empty()).then(|| Self { all: all.into(), open, undecided: None })
    }

    pub fn open(&self) -> impl Iterator<Item = &Sum> {
        self.open.iter().map(|&index| &self.all[usize::from(index)])
    }

    pub fn heap_bytes(&self) -> usize {
        self.open.capacity() * size_of::<u16>()
    }

    /// Applies each sum that has had a cell decided since the last time.
    #[inline(always)]
    pub fn apply(&mut self, board: &mut Board, classes: &mut [ShipClass]) -> Result<(), Dead> {
        let must = board.must[Axis::Across];
        let ships: Lines = from_fn(|row| board.placed[row] | must[row]);
        let undecided: Lines = from_fn(|row| board.free[Axis::Across][row] & !must[row]);
        // The first time, every cell counts as changed.
        let before = self.undecided.replace(undecided).unwrap_or_else(|| undecided.map(|row| !row));
        let mut changed_rows = 0;
        let mut changed_columns = 0;
        for (row, (before, now)) in before.iter().zip(&undecided).enumerate() {
            changed_rows |= u32::from(before != now) << row;
            changed_columns |= before ^ now;
        }

        let mut kept = 0;
        for place in 0..self.open.len() {
            let index = self.open[place];
            let sum = &self.all[usize::from(index)];
            let is_open = match sum.number {
                _ if sum.rows & changed_rows == 0 || sum.columns & changed_columns == 0 => true,
                Some(number) => neighbourhood::apply(number, (&ships, &undecided), board, classes)?,
                None => subset_sum::apply(&sum.remainder(board), board)?,
            };
            self.open[kept] = index;
            kept += usize::from(is_open);
        }
        self.open.truncate(kept);
        Ok(())
    }
}
