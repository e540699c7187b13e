//! The ships of one length, and the places that they have left.

use crate::games::battleship::rules::{Cell, Cells, Direction, History, Ship};

/// The ships of one length that are still to be placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Squadron {
    pub length: usize,
    pub ships: usize,
    /// Where one may start, across and down. A ship of one cell lies across only.
    pub starts: [Cells; 2],
}

impl Squadron {
    pub fn new(history: &History, length: usize, ships: usize) -> Self {
        let size = history.rules.size();
        let starts = Direction::BOTH.map(|direction| {
            if length == 1 && direction == Direction::Down {
                return Cells::NONE;
            }
            let extent = direction.extent(length);
            let on_board = Cells::rectangle(
                0..(size.height + 1).saturating_sub(extent.height),
                0..(size.width + 1).saturating_sub(extent.width),
            );
            on_board
                .iter()
                .filter(|&start| history.allows(Ship { start, length, direction }))
                .collect()
        });
        Self { length, ships, starts }
    }

    /// The number of its placements.
    #[inline]
    pub fn room(&self) -> usize {
        self.starts[0].len() + self.starts[1].len()
    }

    pub fn placements(self) -> impl Iterator<Item = Ship> {
        Direction::BOTH.into_iter().flat_map(move |direction| {
            let ship = move |start| Ship { start, length: self.length, direction };
            self.starts[direction as usize].iter().map(ship)
        })
    }

    /// As `placements().nth(n)`, but a word at a time.
    #[inline]
    pub fn nth(&self, n: usize) -> Option<Ship> {
        let (direction, n) = match n.checked_sub(self.starts[0].len()) {
            None => (Direction::Across, n),
            Some(n) => (Direction::Down, n),
        };
        Some(Ship {
            start: self.starts[direction as usize].nth(n)?,
            length: self.length,
            direction,
        })
    }

    /// With only the placements that cover `cell`.
    #[inline]
    pub fn covering(mut self, cell: Cell) -> Self {
        for (starts, direction) in self.starts.iter_mut().zip(Direction::BOTH) {
            *starts = *starts & Ship::dot(cell).clashing_starts(direction.extent(self.length), 0);
        }
        self
    }

    #[inline]
    pub fn keep_clear_of(&mut self, ship: Ship, margin: usize) {
        for (starts, direction) in self.starts.iter_mut().zip(Direction::BOTH) {
            *starts = *starts - ship.clashing_starts(direction.extent(self.length), margin);
        }
    }
}
