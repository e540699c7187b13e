//! What a habit can tell about a ship: where it lies on the board, and how it meets another.

use crate::games::battleship::rules::{Direction, Ship};
use crate::input::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Berth {
    Open,
    /// With one end on an edge.
    EndOn,
    /// Along the second row or column from an edge.
    NearEdge,
    AlongEdge,
    InCorner,
}

impl Berth {
    pub const COUNT: usize = 5;

    pub fn of(ship: Ship, size: Size) -> Self {
        let Size { height, width } = ship.direction.extent(ship.length);
        let to_edge = |start: usize, own: usize, board: usize| start.min(board - start - own);
        let rows = to_edge(ship.start.row(), height, size.height);
        let columns = to_edge(ship.start.column(), width, size.width);
        let (beside, beyond) = match ship.direction {
            _ if ship.length == 1 => (rows.min(columns), rows.max(columns)),
            Direction::Across => (rows, columns),
            Direction::Down => (columns, rows),
        };
        match (beside, beyond) {
            (0, 0) => Self::InCorner,
            (0, _) => Self::AlongEdge,
            (1, _) => Self::NearEdge,
            (_, 0) => Self::EndOn,
            _ => Self::Open,
        }
    }
}

/// How two ships that are close, but do not overlap, lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meeting {
    EndToEnd,
    SideBySide,
    /// At a right angle, as an L.
    Elbow,
    /// At a right angle, as a T.
    Tee,
    /// Touching only at a corner.
    Diagonal,
    /// With one cell of water straight between them.
    OneApart,
}

impl Meeting {
    pub const COUNT: usize = 6;
    /// Ships meet only if one has a cell this close to the other.
    pub const REACH: usize = 2;

    /// `None` if they are far apart, or overlap.
    #[inline]
    pub fn of(one: Ship, other: Ship) -> Option<Self> {
        let [first, last] = ends(one);
        let [other_first, other_last] = ends(other);
        let gap = |axis: usize| {
            let after = other_first[axis].saturating_sub(last[axis]);
            after.max(first[axis].saturating_sub(other_last[axis]))
        };
        let (rows, columns) = (gap(0), gap(1));
        if rows + columns != 1 {
            return match (rows, columns) {
                (1, 1) => Some(Self::Diagonal),
                (2, 0) | (0, 2) => Some(Self::OneApart),
                _ => None,
            };
        }
        // A ship of one cell has no direction, and takes the other's.
        if one.direction == other.direction || one.length == 1 || other.length == 1 {
            let longer = if one.length >= other.length { one } else { other };
            let is_in_line =
                longer.length == 1 || (longer.direction == Direction::Across) == (rows == 0);
            return Some(if is_in_line { Self::EndToEnd } else { Self::SideBySide });
        }
        let adjoin = |a: [usize; 2], b: [usize; 2]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) == 1;
        let is_elbow =
            [first, last].iter().any(|&end| adjoin(end, other_first) || adjoin(end, other_last));
        Some(if is_elbow { Self::Elbow } else { Self::Tee })
    }
}

/// The row and the column of its first cell, and of its last.
#[inline]
fn ends(ship: Ship) -> [[usize; 2]; 2] {
    let Size { height, width } = ship.direction.extent(ship.length);
    let first = [ship.start.row(), ship.start.column()];
    [first, [first[0] + height - 1, first[1] + width - 1]]
}
