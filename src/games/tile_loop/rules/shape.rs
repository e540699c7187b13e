//! The geometry of a board, which is a torus.

use std::iter::RepeatN;
use std::ops::RangeInclusive;

use super::axis::Axis;
use super::moves::Move;
use crate::input::Size;

/// The row and the column that a cell is in. An [`Axis`], as a number, indexes it.
pub(crate) type Point = [usize; 2];

/// The sides of a board. Its cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    height: u8,
    width: u8,
}

impl Shape {
    pub const LONGEST_SIDE: usize = 50;
    pub const SIDES: RangeInclusive<usize> = 2..=Self::LONGEST_SIDE;

    pub fn new(height: usize, width: usize) -> Option<Self> {
        let fits = Self::SIDES.contains(&height) && Self::SIDES.contains(&width);
        fits.then_some(Self { height: height as u8, width: width as u8 })
    }

    pub fn height(self) -> usize {
        self.height.into()
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn cells(self) -> usize {
        self.height() * self.width()
    }

    pub fn size(self) -> Size {
        Size { height: self.height(), width: self.width() }
    }

    /// How many rows, or columns, there are.
    pub fn lines(self, axis: Axis) -> usize {
        self.length(axis.other())
    }

    /// How many cells a row, or a column, has.
    pub fn length(self, axis: Axis) -> usize {
        match axis {
            Axis::Row => self.width(),
            Axis::Column => self.height(),
        }
    }

    /// The cell that is `place` cells along a line.
    pub fn cell(self, axis: Axis, line: usize, place: usize) -> usize {
        match axis {
            Axis::Row => line * self.width() + place,
            Axis::Column => place * self.width() + line,
        }
    }

    pub fn point(self, cell: usize) -> Point {
        [cell / self.width(), cell % self.width()]
    }

    /// How many steps right, or down, lead from one point to another.
    pub fn offset(self, axis: Axis, from: Point, to: Point) -> usize {
        let along = axis.other() as usize;
        let from = from[along];
        let to = to[along];
        if to >= from { to - from } else { to + self.length(axis) - from }
    }

    /// The fewest steps between two points.
    pub fn distance(self, from: Point, to: Point) -> usize {
        Axis::BOTH.map(|axis| gap(self.offset(axis, from, to), self.length(axis))).iter().sum()
    }

    /// Whether a shift along this axis is an odd permutation.
    pub fn flips_parity(self, axis: Axis) -> bool {
        self.length(axis).is_multiple_of(2)
    }

    /// How often a shortest solution can repeat a move: never past half way, and a half turn is
    /// made forward.
    pub fn longest_run(self, step: Move) -> usize {
        (self.length(step.axis) - usize::from(!step.forward)) / 2
    }

    /// The distinct moves, rows first, by line. A line of two cells has only one.
    pub fn moves(self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(2 * (self.height() + self.width()));
        for axis in Axis::BOTH {
            for line in 0..self.lines(axis) {
                let both_ways = [true, false].map(|forward| Move::new(axis, line, forward));
                moves.extend(both_ways.into_iter().filter(|&step| self.longest_run(step) > 0));
            }
        }
        moves
    }

    /// The moves that shift a line `offset` cells forward, by the shorter way.
    pub fn run(self, axis: Axis, line: usize, offset: usize) -> RepeatN<Move> {
        let steps = gap(offset, self.length(axis));
        std::iter::repeat_n(Move::new(axis, line, steps == offset), steps)
    }

    /// The place next to `place` on a line of this axis.
    pub fn beside(self, axis: Axis, place: usize, forward: bool) -> usize {
        let last = self.length(axis) - 1;
        match forward {
            true if place == last => 0,
            true => place + 1,
            false if place == 0 => last,
            false => place - 1,
        }
    }

    /// Where a move takes the tile at `point`.
    pub fn carry(self, mut point: Point, step: Move) -> Point {
        if point[step.axis as usize] == step.line() {
            let place = &mut point[step.axis.other() as usize];
            *place = self.beside(step.axis, *place, step.forward);
        }
        point
    }

    /// Makes a move on anything that is laid out like a board.
    #[inline]
    pub fn shift<T: Copy>(self, cells: &mut [T], step: Move) {
        self.shift_with(cells, step, |value| value);
    }

    /// Makes a move, passing each value that it carries through `change`.
    #[inline]
    pub fn shift_with<T: Copy>(self, cells: &mut [T], step: Move, change: impl Fn(T) -> T) {
        let length = self.length(step.axis);
        let first = self.cell(step.axis, step.line(), 0);
        let stride = self.cell(step.axis, 0, 1);
        let last = first + stride * (length - 1);
        let mut cell = if step.forward { first } else { last };
        let mut carried = cells[if step.forward { last } else { first }];
        let stride = if step.forward { stride } else { stride.wrapping_neg() };
        for _ in 0..length {
            carried = std::mem::replace(&mut cells[cell], change(carried));
            cell = cell.wrapping_add(stride);
        }
    }
}

/// The steps that cover `offset` on a ring of `length`, going the shorter way.
pub(crate) fn gap(offset: usize, length: usize) -> usize {
    offset.min(length - offset)
}
