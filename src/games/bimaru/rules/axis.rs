//! Rows and columns, treated alike.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::Size;

/// The way a ship lies, and so a family of lines: rows run across and columns run down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruDirection)]
pub enum Axis {
    /// Along a row.
    Across,
    /// Along a column.
    Down,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(crate) fn line_name(self) -> &'static str {
        match self {
            Self::Across => "row",
            Self::Down => "column",
        }
    }

    /// How many lines run this way.
    pub(crate) fn lines(self, size: Size) -> usize {
        [size.height, size.width][self as usize]
    }

    /// Turns a line and a place in it into a row and a column, and back again.
    pub(crate) fn orient(self, line: usize, place: usize) -> (usize, usize) {
        if self == Self::Across { (line, place) } else { (place, line) }
    }
}

/// Something held once for the rows and once for the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByAxis<T>(pub [T; 2]);

impl<T> Index<Axis> for ByAxis<T> {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self.0[axis as usize]
    }
}

impl<T> IndexMut<Axis> for ByAxis<T> {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self.0[axis as usize]
    }
}
