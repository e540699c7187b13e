//! A set of cells as a bitboard, and the ships and shapes that it shows.

use std::ops::Index;

use super::axis::{Axis, ByAxis};
use super::lines::{Lines, MAX_SIDE, bits, span};
use super::shape::Shape;
use super::ship::Ship;
use crate::input::Size;

/// A set of cells, kept by rows and by columns so that code for one axis serves the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Grid(ByAxis<Lines>);

impl Index<Axis> for Grid {
    type Output = Lines;

    fn index(&self, axis: Axis) -> &Lines {
        &self.0[axis]
    }
}

impl FromIterator<(usize, usize)> for Grid {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(cells: I) -> Self {
        let mut grid = Self::default();
        for (row, column) in cells {
            grid.insert(Axis::Across, row, 1 << column);
        }
        grid
    }
}

impl From<Lines> for Grid {
    fn from(rows: Lines) -> Self {
        let mut grid = Self::default();
        for (row, mask) in rows.into_iter().enumerate() {
            grid.insert(Axis::Across, row, mask);
        }
        grid
    }
}

impl Grid {
    pub fn full(size: Size) -> Self {
        let mut grid = Self::default();
        for axis in Axis::BOTH {
            grid.0[axis][..axis.lines(size)].fill(span(0, axis.other().lines(size)));
        }
        grid
    }

    /// Adds cells of one line, and gives those that are new.
    #[inline(always)]
    pub fn insert(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.flip(axis, line, mask & !self[axis][line])
    }

    /// Takes out cells of one line, and gives those that were there.
    #[inline(always)]
    pub fn remove(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.flip(axis, line, mask & self[axis][line])
    }

    #[inline(always)]
    fn flip(&mut self, axis: Axis, line: usize, mask: u32) -> u32 {
        self.0[axis][line] ^= mask;
        for place in bits(mask) {
            self.0[axis.other()][place] ^= 1 << line;
        }
        mask
    }

    /// Off the board is outside the set.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        row < MAX_SIDE && column < MAX_SIDE && self[Axis::Across][row] >> column & 1 == 1
    }

    /// Rows and columns, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let rows = self[Axis::Across].into_iter().enumerate();
        rows.flat_map(|(row, mask)| bits(mask).map(move |column| (row, column)))
    }

    /// What a cell shows if the set is the ship cells.
    pub fn shape(&self, row: usize, column: usize) -> Shape {
        let up = self.contains(row.wrapping_sub(1), column);
        let left = self.contains(row, column.wrapping_sub(1));
        let down = self.contains(row + 1, column);
        let right = self.contains(row, column + 1);
        match (up, down, left, right) {
            _ if !self.contains(row, column) => Shape::Water,
            (true, true, ..) | (.., true, true) => Shape::Middle,
            (true, ..) => Shape::Bottom,
            (_, true, ..) => Shape::Top,
            (.., true, _) => Shape::Right,
            (.., true) => Shape::Left,
            _ => Shape::Circle,
        }
    }

    /// The ships, longest first. They mean something only if no two cells meet at a corner.
    pub fn ships(&self) -> Vec<Ship> {
        let ship_from = |(row, column)| {
            let axis = match self.shape(row, column) {
                Shape::Top => Axis::Down,
                Shape::Left | Shape::Circle => Axis::Across,
                _ => return None,
            };
            let (line, start) = axis.orient(row, column);
            let length = (self[axis][line] >> start).trailing_ones() as usize;
            Some(Ship::along(axis, line, start, length))
        };
        let mut ships: Vec<Ship> = self.cells().filter_map(ship_from).collect();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.length));
        ships
    }
}
