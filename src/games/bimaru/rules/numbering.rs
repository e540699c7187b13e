//! How sentences name lines and cells.

use super::axis::Axis;

/// The number that sentences give the top row and the left column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    #[default]
    FromZero,
    FromOne,
}

impl Numbering {
    pub fn number(self, line: usize) -> usize {
        line + usize::from(self == Self::FromOne)
    }

    /// Such as "column 3".
    pub fn line(self, axis: Axis, line: usize) -> String {
        format!("{} {}", axis.line_name(), self.number(line))
    }

    /// Such as "row 2, column 3".
    pub fn cell(self, (row, column): (usize, usize)) -> String {
        format!("row {}, column {}", self.number(row), self.number(column))
    }
}
