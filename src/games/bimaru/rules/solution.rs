//! A solved board.

use super::grid::Grid;
use super::shape::Shape;
use super::ship::Ship;
use crate::input::Size;

/// A layout of the fleet that meets a puzzle's clues and hints. It prints as a grid of letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) size: Size,
    /// The ship cells.
    pub(crate) grid: Grid,
}

impl Solution {
    /// The ships, longest first, and in reading order within a length.
    pub fn ships(&self) -> Vec<Ship> {
        self.grid.ships()
    }

    /// What a cell shows, or `None` if it is off the board.
    pub fn shape(&self, row: usize, column: usize) -> Option<Shape> {
        let is_on_board = row < self.size.height && column < self.size.width;
        is_on_board.then(|| self.grid.shape(row, column))
    }
}
