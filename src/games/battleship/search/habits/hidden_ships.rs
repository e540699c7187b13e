//! The placements that have no hit, while ships are placed on the hits and lifted again.
//!
//! A placed ship changes the factors of the few placements near it, and only those are visited.
//! Each placement's weight is its first factor times its share of all the explanations, plus each
//! change to that factor times its share of the explanations that the change lasted for.

use super::crowding::{ByLength, clearances};
use super::habit::Habit;
use crate::games::battleship::rules::{Direction, MAX_SIDE, Ship};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::squadron::Squadron;
use crate::games::battleship::search::tally::{Counters, Tally};

/// A sum this small, beside what it started as, is what rounding has left of zero.
const ROUNDING: f64 = 1e-12;

pub(super) struct HiddenShips<'a> {
    habit: &'a Habit,
    margin: usize,
    squadrons: Vec<Squadron>,
    /// Those not yet placed.
    ships: ByLength<usize>,
    factors: Counters<f64>,
    /// The sums of those factors, now and at first.
    room: ByLength<f64>,
    first_room: ByLength<f64>,
    /// Without these, explanations that leave the long ships hidden would weigh too much.
    clearances: ByLength<ByLength<f64>>,
    /// Each placement whose factor has been changed, and what that was before.
    changes: Vec<(Ship, f64)>,
    corrections: Counters<f64>,
}

/// What is needed to lift a ship again.
pub(super) struct Mark {
    length: usize,
    changes: usize,
    room: ByLength<f64>,
}

impl<'a> HiddenShips<'a> {
    pub fn new(position: &Position, habit: &'a Habit, factor: impl Fn(Ship) -> f64) -> Self {
        let mut off_hits = position.clone();
        position.hits.iter().for_each(|hit| off_hits.make_water(hit));
        let mut ships = [0; MAX_SIDE + 1];
        position.squadrons.iter().for_each(|squadron| ships[squadron.length] = squadron.ships);
        let mut factors = Counters::new(position);
        let mut room = [0.0; MAX_SIDE + 1];
        for ship in off_hits.placements() {
            factors.add(ship, factor(ship));
            room[ship.length] += factors.of(ship);
        }
        Self {
            habit,
            margin: position.margin,
            clearances: clearances(&factors.tally(&off_hits, 0.0), position.margin),
            squadrons: off_hits.squadrons,
            ships,
            factors,
            room,
            first_room: room,
            changes: Vec::new(),
            corrections: Counters::new(position),
        }
    }

    pub fn has(&self, length: usize) -> bool {
        self.ships[length] > 0
    }

    pub fn place(&mut self, placed: Ship) -> Mark {
        let mark = Mark { length: placed.length, changes: self.changes.len(), room: self.room };
        self.ships[placed.length] -= 1;
        let reach = self.habit.reach().max(self.margin);
        for &Squadron { length, starts, .. } in &self.squadrons {
            for direction in Direction::BOTH.into_iter().filter(|_| self.ships[length] > 0) {
                let extent = direction.extent(length);
                let clashing = placed.clashing_starts(extent, self.margin);
                let near = starts[direction as usize] & placed.clashing_starts(extent, reach);
                near.iter().for_each(|start| {
                    let ship = Ship { start, length, direction };
                    let by = if clashing.contains(start) {
                        0.0
                    } else {
                        self.habit.of_pair(placed, ship)
                    };
                    let factor = self.factors.of_mut(ship);
                    self.changes.push((ship, *factor));
                    self.room[length] += *factor * (by - 1.0);
                    *factor *= by;
                });
            }
        }
        mark
    }

    /// `shares` are those of all the explanations since the ship was placed.
    pub fn lift(&mut self, mark: Mark, shares: &ByLength<f64>) {
        for (ship, before) in self.changes.drain(mark.changes..) {
            let during = std::mem::replace(self.factors.of_mut(ship), before);
            self.corrections.add(ship, (during - before) * shares[ship.length]);
        }
        self.ships[mark.length] += 1;
        self.room = mark.room;
    }

    /// Places each ship that is left by itself, beside placed ones that have `weight`. Gives the
    /// weight of those layouts, and for each length what falls to a placement whose factor is 1.
    pub fn scatter(&self, mut weight: f64) -> (f64, ByLength<f64>) {
        let mut shares = [0.0; MAX_SIDE + 1];
        let lengths = self.squadrons.iter().map(|squadron| squadron.length);
        let left = lengths.filter(|&length| self.has(length));
        for length in left.clone() {
            let room = self.room[length];
            if room <= ROUNDING * self.first_room[length] {
                return (0.0, shares);
            }
            // Ships of one length are interchangeable.
            weight *= (1..=self.ships[length]).map(|nth| room / nth as f64).product::<f64>();
        }
        weight *= self.chance_of_no_clash(left.clone());
        for length in left {
            shares[length] = weight * self.ships[length] as f64 / self.room[length];
        }
        (weight, shares)
    }

    /// As if each two of the ships of these lengths clashed independently.
    fn chance_of_no_clash(&self, lengths: impl Iterator<Item = usize> + Clone) -> f64 {
        let mut logarithm = 0.0;
        for own in lengths.clone() {
            for other in lengths.clone() {
                let pairs = self.ships[own] * (self.ships[other] - usize::from(own == other));
                logarithm += pairs as f64 / 2.0 * self.clearances[own][other];
            }
        }
        logarithm.exp()
    }

    /// The weight of each placement that is possible, given the `shares` of all the explanations.
    pub fn finish(&self, shares: &ByLength<f64>) -> Tally<f64> {
        let placements = self.squadrons.iter().flat_map(|squadron| squadron.placements());
        let weigh = |ship: Ship| {
            let unchanged = self.factors.of(ship) * shares[ship.length];
            let weight = unchanged + self.corrections.of(ship);
            (weight > ROUNDING * unchanged).then_some((ship, weight))
        };
        Tally { layouts: 0.0, ships: placements.filter_map(weigh).collect() }
    }
}
