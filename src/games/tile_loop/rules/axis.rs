//! Rows and columns.

/// Whether a line is a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// A row, which shifts left or right.
    Row,
    /// A column, which shifts up or down.
    Column,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Row, Self::Column];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Row => Self::Column,
            Self::Column => Self::Row,
        }
    }
}
