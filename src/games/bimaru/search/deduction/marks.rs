//! Sets of cells to mark as ship or as water.

use crate::games::bimaru::rules::{Grid, Hint, Lines, MAX_SIDE, Shape, Ship};

/// Cells to mark, by rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub ships: Lines,
    pub water: Lines,
}

impl Marks {
    pub fn ships(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { ships: by_rows(cells), ..Self::default() }
    }

    pub fn water(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { water: by_rows(cells), ..Self::default() }
    }

    pub fn of(hint: Hint) -> Self {
        let cell = [hint.cell()];
        if hint.shape == Shape::Water { Self::water(cell) } else { Self::ships(cell) }
    }

    /// A ship, and the water round it.
    pub fn placing(ship: Ship) -> Self {
        let ships = ship.body();
        let berth = ship.berth();
        Self { ships, water: std::array::from_fn(|row| berth[row] & !ships[row]) }
    }

    pub fn merge(self, other: &Self, merge: impl Fn(u32, u32) -> u32) -> Self {
        let rows = |a: &Lines, b: &Lines| std::array::from_fn(|row| merge(a[row], b[row]));
        Self { ships: rows(&self.ships, &other.ships), water: rows(&self.water, &other.water) }
    }

    pub fn union(self, other: Self) -> Self {
        self.merge(&other, |own, other| own | other)
    }

    pub fn has(&self, Hint { row, column, shape }: Hint) -> bool {
        let rows = if shape == Shape::Water { &self.water } else { &self.ships };
        rows[row] >> column & 1 == 1
    }

    /// Ship cells and water alike, by rows.
    pub fn cells(&self) -> Lines {
        std::array::from_fn(|row| self.ships[row] | self.water[row])
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// In reading order.
    pub fn hints(&self) -> Vec<Hint> {
        let as_hints = |rows: Lines, shape| {
            Grid::from(rows).cells().map(move |(row, column)| Hint { row, column, shape })
        };
        let mut hints: Vec<Hint> =
            as_hints(self.ships, Shape::Ship).chain(as_hints(self.water, Shape::Water)).collect();
        hints.sort_unstable();
        hints
    }
}

/// Drops cells that are off every board, so that callers can name neighbours freely.
fn by_rows(cells: impl IntoIterator<Item = (usize, usize)>) -> Lines {
    let mut rows = Lines::default();
    for (row, column) in cells.into_iter().filter(|(row, column)| *row.max(column) < MAX_SIDE) {
        rows[row] |= 1 << column;
    }
    rows
}
