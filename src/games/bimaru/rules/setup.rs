//! A puzzle as it was given, before it is checked.

use super::axis::Axis;
use super::grid::Grid;
use super::hint::Hint;
use super::variants::Variants;
use crate::input::Size;

/// The parts of a [`Puzzle`](crate::bimaru::Puzzle), in any order and of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub rows: Vec<Option<usize>>,
    pub columns: Vec<Option<usize>>,
    pub fleet: Vec<usize>,
    pub hints: Vec<Hint>,
    pub variants: Variants,
}

impl Setup {
    /// A board with no clues and no hints.
    pub fn blank(size: Size, fleet: &[usize]) -> Self {
        let rows = vec![None; size.height];
        let columns = vec![None; size.width];
        Self { rows, columns, fleet: fleet.to_vec(), ..Self::default() }
    }

    pub fn size(&self) -> Size {
        Size { height: self.rows.len(), width: self.columns.len() }
    }

    /// Every clue of a solution, and no hints.
    pub fn solved_by(grid: &Grid, size: Size, fleet: &[usize]) -> Self {
        let [rows, columns] = Axis::BOTH.map(|axis| {
            let lines = grid[axis][..axis.lines(size)].iter();
            lines.map(|line| Some(line.count_ones() as usize)).collect()
        });
        Self { rows, columns, ..Self::blank(size, fleet) }
    }
}
