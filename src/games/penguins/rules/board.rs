//! The board: where a penguin can walk and where a ball flies.

use std::iter::successors;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

/// The most penguins in a game. Arrays have this length, and a smaller game leaves the rest idle.
pub(crate) const SEATS: usize = 4;

/// North is towards row 0, and west towards column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsDirection)]
pub enum Direction {
    /// Towards row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Towards column 0.
    West,
}

impl Direction {
    /// Clockwise.
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    fn straight(self) -> Offset {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// Turned 45° clockwise.
    fn diagonal(self) -> Offset {
        [(-1, 1), (1, 1), (1, -1), (-1, -1)][self as usize]
    }
}

/// Rows down and columns right.
type Offset = (i8, i8);

/// Counted from 0 at the top left.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[schema(as = PenguinsCell)]
pub struct Cell {
    /// From 0 at the top.
    pub row: u8,
    /// From 0 at the left.
    pub column: u8,
}

/// A square with an odd side and a snowdrift on its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub side: u8,
}

impl Board {
    pub fn drift(self) -> Cell {
        Cell { row: self.side / 2, column: self.side / 2 }
    }

    pub fn home(self, seat: usize) -> Cell {
        let middle = self.side / 2;
        let far = self.side - 1;
        let (row, column) = [(far, middle), (middle, far), (0, middle), (middle, 0)][seat];
        Cell { row, column }
    }

    /// Where a move ends. Crossing the drift costs a cell, and nobody stops on it.
    pub fn slide(self, from: Cell, facing: Direction, distance: u8) -> Cell {
        let along = |cells| self.shifted(from, facing.straight(), cells);
        let on_drift = |cells| along(cells) == Some(self.drift());
        let mut cells = (1..=distance).take_while(|&cells| along(cells).is_some()).count() as u8;
        if (0..cells).any(on_drift) {
            cells -= 1;
        }
        if on_drift(cells) {
            cells -= 1;
        }
        along(cells).expect("the distance was cut at the edge")
    }

    /// One cell towards `wanted`, or else the next direction clockwise that is open.
    pub fn step(self, from: Cell, wanted: Direction) -> Cell {
        successors(Some(wanted), |way| Some(way.clockwise()))
            .find_map(|way| self.next_open(from, way.straight()))
            .expect("the directions go round for ever")
    }

    /// The cells that a ball passes, up to the edge or the drift.
    pub fn flight(self, from: Cell, towards: Direction, slung: bool) -> impl Iterator<Item = Cell> {
        let offset = if slung { towards.diagonal() } else { towards.straight() };
        successors(self.next_open(from, offset), move |&cell| self.next_open(cell, offset))
    }

    fn next_open(self, from: Cell, offset: Offset) -> Option<Cell> {
        self.shifted(from, offset, 1).filter(|&cell| cell != self.drift())
    }

    fn shifted(self, from: Cell, (down, right): Offset, times: u8) -> Option<Cell> {
        let shift = |at: u8, by: i8| at.wrapping_add_signed(by * times as i8);
        let row = shift(from.row, down);
        let column = shift(from.column, right);
        (row < self.side && column < self.side).then_some(Cell { row, column })
    }
}
