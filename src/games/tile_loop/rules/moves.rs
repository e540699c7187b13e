//! A single move.

use super::axis::Axis;

/// A shift of one line by one cell. Lines count from 0, at the top and at the left.
///
/// It prints as the line and a letter, such as `2l` or `0d`, and parses from that or from Codewars'
/// `L2` and loopover.xyz's `-1R2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) axis: Axis,
    line: u8,
    pub(crate) forward: bool,
}

impl Move {
    /// Shifts a row left.
    pub fn left(row: u8) -> Self {
        Self { axis: Axis::Row, line: row, forward: false }
    }

    /// Shifts a row right.
    pub fn right(row: u8) -> Self {
        Self { axis: Axis::Row, line: row, forward: true }
    }

    /// Shifts a column up.
    pub fn up(column: u8) -> Self {
        Self { axis: Axis::Column, line: column, forward: false }
    }

    /// Shifts a column down.
    pub fn down(column: u8) -> Self {
        Self { axis: Axis::Column, line: column, forward: true }
    }

    /// Whether it shifts a row or a column.
    pub fn axis(self) -> Axis {
        self.axis
    }

    /// The index of that row or column.
    pub fn line(self) -> usize {
        self.line.into()
    }

    /// Whether it shifts right or down.
    pub fn is_forward(self) -> bool {
        self.forward
    }

    /// The move that undoes it.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }

    pub(crate) fn new(axis: Axis, line: usize, forward: bool) -> Self {
        debug_assert!(line <= u8::MAX.into());
        Self { axis, line: line as u8, forward }
    }
}
