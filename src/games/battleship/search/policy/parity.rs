//! Which lattices of diagonals would find a ship soonest.

use super::coverage::Plane;
use crate::games::battleship::rules::{Cell, Cells};

pub(super) struct Lattices {
    length: usize,
    /// About the shots that each would take: the fewer, the more its chances are bunched.
    shots: Vec<f32>,
}

impl Lattices {
    /// From the chance of a hidden ship of this length on each cell, and the number of such ships.
    pub fn new(length: usize, cover: &Plane, ships: f32, open: Cells) -> Self {
        let mut squares = vec![0.0_f32; 2 * length];
        for cell in open.iter() {
            let chance = cover[cell.index()] / ships;
            for lattice in cell.lattices(length) {
                squares[lattice] += chance * chance;
            }
        }
        Self { length, shots: squares.into_iter().map(|sum| 1.0 / sum.max(1e-9)).collect() }
    }

    pub fn fewest_shots(&self) -> f32 {
        self.shots.iter().copied().fold(f32::MAX, f32::min)
    }

    /// The shots that the best lattice with this cell takes, less those of the best of all. For a
    /// ship of two cells there are just two, and the better is given its lead, as a negative number.
    pub fn delay(&self, cell: Cell) -> f32 {
        let [rising, falling] = cell.lattices(self.length);
        let rival = if self.length == 2 { self.shots[1 - rising] } else { self.fewest_shots() };
        self.shots[rising].min(self.shots[falling]) - rival
    }
}
