//! A solved board.

use super::axis::Axis;
use super::grid::Grid;
use super::lines::MAX_SIDE;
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

    /// The same for all the solutions that are this one turned or mirrored, and for no other.
    pub(crate) fn up_to_symmetry(&self) -> impl Ord + use<> {
        let mut images = Vec::new();
        for axis in Axis::BOTH {
            let width = axis.other().lines(self.size);
            let lines = self.grid[axis][..axis.lines(self.size)].to_vec();
            let mirror = |line: &u32| line.reverse_bits() >> (MAX_SIDE - width);
            for lines in [lines.iter().map(mirror).collect(), lines] {
                images.push((width, lines.iter().copied().rev().collect()));
                images.push((width, lines));
            }
        }
        images.into_iter().min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_is_like_its_eight_images_and_no_other() {
        let image = |cells: [(usize, usize); 2], turns: u8| {
            let place = |(row, column): (usize, usize)| {
                let row = if turns & 1 != 0 { 2 - row } else { row };
                let column = if turns & 2 != 0 { 4 - column } else { column };
                if turns & 4 != 0 { (column, row) } else { (row, column) }
            };
            let (height, width) = if turns & 4 != 0 { (5, 3) } else { (3, 5) };
            let grid = cells.into_iter().map(place).collect();
            Solution { size: Size { height, width }, grid }.up_to_symmetry()
        };
        for turns in 0..8 {
            assert!(image([(0, 0), (1, 3)], turns) == image([(0, 0), (1, 3)], 0));
            assert!(image([(0, 0), (1, 4)], turns) != image([(0, 0), (1, 3)], 0));
        }
    }
}
