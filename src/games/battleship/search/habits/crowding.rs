//! Allowing for ships that get in each other's way, to first order.

use std::ops::Range;

use crate::games::battleship::rules::{Direction, MAX_SIDE, Ship};
use crate::games::battleship::search::tally::Tally;

/// Rounding must not make a pair of ships impossible.
const LEAST_CLEAR: f64 = 1e-6;

pub(super) type ByLength<T> = [T; MAX_SIDE + 1];

/// For each two lengths, the logarithm of the chance that ships of those lengths are clear of each
/// other, when each is placed alone by these weights.
pub(super) fn clearances(weights: &Tally<f64>, margin: usize) -> ByLength<ByLength<f64>> {
    let room = weights.ships_by_length();
    let mut clashes = [[0.0; MAX_SIDE + 1]; MAX_SIDE + 1];
    for table in SummedArea::all(weights) {
        for &(ship, weight) in &weights.ships {
            let pairs = room[ship.length] * room[table.length];
            clashes[ship.length][table.length] +=
                weight * table.clashing_with(ship, margin) / pairs;
        }
    }
    let clearance =
        |clash: f64| if clash > 0.0 { (1.0 - clash).max(LEAST_CLEAR).ln() } else { 0.0 };
    clashes.map(|row| row.map(clearance))
}

/// Takes the chances of ships that were each placed alone, and lowers those of the placements that
/// most often clash with another ship.
pub(super) fn allow_for(chances: &mut Tally<f64>, margin: usize) {
    let ships = chances.ships_by_length();
    if ships.iter().sum::<f64>() <= 1.0 + f64::EPSILON.sqrt() {
        return;
    }
    let tables = SummedArea::all(chances);
    for (ship, chance) in &mut chances.ships {
        // A ship is not in its own way.
        let others_alike = (1.0 - 1.0 / ships[ship.length]).max(0.0);
        let of_kind = |table: &SummedArea| {
            let share = if table.length == ship.length { others_alike } else { 1.0 };
            share * table.clashing_with(*ship, margin)
        };
        let clashes: f64 = tables.iter().map(of_kind).sum();
        *chance *= (-clashes).exp();
    }
    chances.normalise(&ships);
}

/// A summed-area table of the chances of the ships of one length and direction, by their starts.
/// It gives their sum over any rectangle in four reads.
struct SummedArea {
    length: usize,
    direction: Direction,
    /// The sum over the starts above and to the left.
    sums: [[f64; MAX_SIDE + 1]; MAX_SIDE + 1],
}

impl SummedArea {
    fn all(chances: &Tally<f64>) -> Vec<Self> {
        let ships = chances.ships_by_length();
        let lengths = (1..=MAX_SIDE).filter(|&length| ships[length] > 0.0);
        let kinds = lengths.flat_map(|length| Direction::BOTH.map(|direction| (length, direction)));
        kinds.map(|(length, direction)| Self::new(chances, length, direction)).collect()
    }

    fn new(chances: &Tally<f64>, length: usize, direction: Direction) -> Self {
        let mut sums = [[0.0; MAX_SIDE + 1]; MAX_SIDE + 1];
        for &(ship, chance) in &chances.ships {
            if ship.length == length && ship.direction == direction {
                sums[ship.start.row() + 1][ship.start.column() + 1] = chance;
            }
        }
        for row in 1..=MAX_SIDE {
            let above = sums[row - 1];
            let mut in_row = 0.0;
            for (sum, above) in sums[row].iter_mut().zip(above) {
                in_row += *sum;
                *sum = in_row + above;
            }
        }
        Self { length, direction, sums }
    }

    fn clashing_with(&self, ship: Ship, margin: usize) -> f64 {
        let (rows, columns) = ship.clashing_ranges(self.direction.extent(self.length), margin);
        let bounds = |range: Range<usize>| (range.start, range.end.min(MAX_SIDE));
        let (top, bottom) = bounds(rows);
        let (left, right) = bounds(columns);
        let across = |row: usize| self.sums[row][right] - self.sums[row][left];
        across(bottom) - across(top)
    }
}
