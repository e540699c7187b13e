//! A way of placing ships, as a log-linear model: a layout's weight is a product, with a factor for
//! each ship's berth and for each two ships that meet.

use super::traits::{Berth, Meeting};
use crate::games::battleship::rules::Ship;
use crate::input::Size;

/// Ships of this length and longer are treated alike.
pub(super) const LONG: usize = 5;

/// The factors. Under a habit that has 1 for each, every layout is equally likely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Habit {
    /// By a ship's length from 1, and its [`Berth`].
    pub(super) berths: [[f64; Berth::COUNT]; LONG],
    /// By [`Meeting`].
    pub(super) meetings: [f64; Meeting::COUNT],
}

impl Habit {
    pub const NONE: Self =
        Self { berths: [[1.0; Berth::COUNT]; LONG], meetings: [1.0; Meeting::COUNT] };
    pub const FACTORS: usize = LONG * Berth::COUNT + Meeting::COUNT;

    pub fn of_ship(&self, ship: Ship, size: Size) -> f64 {
        self.berths.as_flattened()[berth_index(ship, size)]
    }

    /// The furthest apart that two ships can be and still have a factor.
    pub fn reach(&self) -> usize {
        if self.meetings == Self::NONE.meetings { 0 } else { Meeting::REACH }
    }

    /// For two ships that do not overlap.
    pub fn of_pair(&self, one: Ship, other: Ship) -> f64 {
        Meeting::of(one, other).map_or(1.0, |meeting| self.meetings[meeting as usize])
    }

    /// The part of a layout's weight that `ship` adds to that of the `others`.
    pub fn of_ship_among(&self, ship: Ship, others: &[Ship], size: Size) -> f64 {
        let pairs = others.iter().map(|&other| self.of_pair(ship, other));
        self.of_ship(ship, size) * pairs.product::<f64>()
    }

    /// The logarithm, since a large fleet's weight would pass any float.
    pub fn log_weight(&self, ships: &[Ship], size: Size) -> f64 {
        let added = |index: usize| self.of_ship_among(ships[index], &ships[..index], size).ln();
        (0..ships.len()).map(added).sum()
    }

    /// How often each factor is in a layout's weight, in the order of [`Self::multiply`].
    pub fn factors_in(ships: &[Ship], size: Size) -> [f64; Self::FACTORS] {
        let mut counts = [0.0; Self::FACTORS];
        for (index, &ship) in ships.iter().enumerate() {
            counts[berth_index(ship, size)] += 1.0;
            for meeting in ships[..index].iter().filter_map(|&other| Meeting::of(ship, other)) {
                counts[LONG * Berth::COUNT + meeting as usize] += 1.0;
            }
        }
        counts
    }

    /// Multiplies each factor. Only the ratios among a length's berths matter, so the open sea is
    /// kept at 1.
    pub fn multiply(&mut self, by: [f64; Self::FACTORS]) {
        let factors = self.berths.as_flattened_mut().iter_mut().chain(&mut self.meetings);
        factors.zip(by).for_each(|(factor, by)| *factor *= by);
        for berths in &mut self.berths {
            let open = berths[Berth::Open as usize];
            berths.iter_mut().for_each(|factor| *factor /= open);
        }
    }
}

fn berth_index(ship: Ship, size: Size) -> usize {
    (ship.length.min(LONG) - 1) * Berth::COUNT + Berth::of(ship, size) as usize
}
