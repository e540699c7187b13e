//! Allowing for ships that get in each other's way, to first order.

use std::ops::Range;

use crate::games::battleship::rules::{Direction, MAX_SIDE, Ship};
use crate::games::battleship::search::tally::Tally;

/// Takes the chances of ships that were each placed alone, and lowers those of the placements that
/// most often clash with another ship. Gives the mean number of pairs that clashed.
pub(super) fn allow_for(chances: &mut Tally<f64>, margin: usize) -> f64 {
    let ships = chances.ships_by_length();
    if ships.iter().sum::<f64>() <= 1.0 + f64::EPSILON.sqrt() {
        return 0.0;
    }
    let lengths = (1..=MAX_SIDE).filter(|&length| ships[length] > 0.0);
    let kinds = lengths.flat_map(|length| Direction::BOTH.map(|direction| (length, direction)));
    let tables: Vec<_> =
        kinds.map(|(length, direction)| SummedArea::new(chances, length, direction)).collect();

    let mut pairs = 0.0;
    for (ship, chance) in &mut chances.ships {
        // A ship is not in its own way.
        let others_alike = (1.0 - 1.0 / ships[ship.length]).max(0.0);
        let of_kind = |table: &SummedArea| {
            let share = if table.length == ship.length { others_alike } else { 1.0 };
            share * table.clashing_with(*ship, margin)
        };
        let clashes: f64 = tables.iter().map(of_kind).sum();
        pairs += *chance * clashes / 2.0;
        *chance *= (-clashes).exp();
    }
    chances.normalise(&ships);
    pairs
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
