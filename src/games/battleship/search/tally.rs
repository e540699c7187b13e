//! Counts of layouts, in all and by placement.

use std::ops::AddAssign;

use super::position::Position;
use crate::games::battleship::rules::{Cell, Cells, MAX_CELLS, MAX_SIDE, Ship};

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
            ship.indexes().for_each(|index| cover[index] += layouts);
        }
        cover
    }
}

impl Tally<f64> {
    /// The mean number of ships of each length in a layout, if these are chances.
    pub fn ships_by_length(&self) -> [f64; MAX_SIDE + 1] {
        let mut ships = [0.0; MAX_SIDE + 1];
        self.ships.iter().for_each(|(ship, chance)| ships[ship.length] += chance);
        ships
    }

    /// Scales the chances of each length so that they add up to so many ships.
    pub fn normalise(&mut self, ships: &[f64; MAX_SIDE + 1]) {
        let sums = self.ships_by_length();
        for (ship, chance) in &mut self.ships {
            *chance *= ships[ship.length] / sums[ship.length].max(f64::MIN_POSITIVE);
        }
    }

    /// Of the possible placements, those that have been hit and those that have not.
    pub fn split_by(&self, hits: Cells) -> (Self, Self) {
        let possible = self.ships.iter().filter(|&&(_, chance)| chance > 0.0);
        let (wounded, hidden) = possible.partition(|(ship, _)| ship.cells().meets(hits));
        (Self { ships: wounded, ..*self }, Self { ships: hidden, ..*self })
    }
}

/// A running count for each placement of a position.
pub(super) struct Counters<T>(Vec<T>);

impl<T: Copy + Default + AddAssign> Counters<T> {
    pub fn new(position: &Position) -> Self {
        Self::up_to(position.squadrons.first().map_or(0, |squadron| squadron.length))
    }

    /// For ships no longer than `longest`.
    pub fn up_to(longest: usize) -> Self {
        Self(vec![T::default(); longest * 2 * MAX_CELLS])
    }

    fn index(ship: Ship) -> usize {
        ((ship.length - 1) * 2 + ship.direction as usize) * MAX_CELLS + ship.start.index()
    }

    pub fn add(&mut self, ship: Ship, layouts: T) {
        self.0[Self::index(ship)] += layouts;
    }

    pub fn of(&self, ship: Ship) -> T {
        self.0[Self::index(ship)]
    }

    pub fn of_mut(&mut self, ship: Ship) -> &mut T {
        &mut self.0[Self::index(ship)]
    }

    pub fn tally(&self, position: &Position, layouts: T) -> Tally<T> {
        let ships = position.placements().map(|ship| (ship, self.of(ship))).collect();
        Tally { layouts, ships }
    }
}
