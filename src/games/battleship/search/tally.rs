//! Counts of layouts, in all and by placement.

use std::ops::AddAssign;

use super::position::Position;
use crate::games::battleship::rules::{Cell, MAX_CELLS, Ship};

/// Exact as integers, or estimated as floats.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally<T> {
    pub layouts: T,
    /// The layouts that have each placement.
    pub ships: Vec<(Ship, T)>,
}

impl<T: Copy + Default + AddAssign> Tally<T> {
    /// Adds ships that are in every layout.
    pub fn with_settled(mut self, settled: &[Ship]) -> Self {
        self.ships.extend(settled.iter().map(|&ship| (ship, self.layouts)));
        self
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Tally<U> {
        let ships = self.ships.iter().map(|&(ship, layouts)| (ship, convert(layouts))).collect();
        Tally { layouts: convert(self.layouts), ships }
    }

    pub fn covering(&self, cell: Cell) -> T {
        let mut cover = T::default();
        let on_cell = self.ships.iter().filter(|(ship, _)| ship.cells().contains(cell));
        on_cell.for_each(|&(_, layouts)| cover += layouts);
        cover
    }

    /// The layouts that have a ship on each cell, by the cell's index.
    pub fn cover(&self) -> [T; MAX_CELLS] {
        let mut cover = [T::default(); MAX_CELLS];
        for &(ship, layouts) in &self.ships {
            ship.cells().iter().for_each(|cell| cover[cell.index()] += layouts);
        }
        cover
    }
}

/// A running count for each placement of a position.
pub(super) struct Counters<T>(Vec<T>);

impl<T: Copy + Default + AddAssign> Counters<T> {
    pub fn new(position: &Position) -> Self {
        let longest = position.squadrons.first().map_or(0, |squadron| squadron.length);
        Self(vec![T::default(); longest * 2 * MAX_CELLS])
    }

    fn index(ship: Ship) -> usize {
        ((ship.length - 1) * 2 + ship.direction as usize) * MAX_CELLS + ship.start.index()
    }

    pub fn add(&mut self, ship: Ship, layouts: T) {
        self.0[Self::index(ship)] += layouts;
    }

    pub fn tally(&self, position: &Position, layouts: T) -> Tally<T> {
        let ships = position.placements().map(|ship| (ship, self.0[Self::index(ship)])).collect();
        Tally { layouts, ships }
    }
}
