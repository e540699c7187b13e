//! How large a sweep would be, to tell beforehand which way round to go, or not to go at all.

use std::collections::BTreeSet;

use super::packing::{Packing, Quota};

/// The quotas' counters depend on each other and on the fleet, so the states grow by only this
/// power of their combinations. Both figures were fitted on 10x10 boards.
const QUOTA_POWER: f64 = 2.0 / 3.0;
/// A row's memory, for each count that its border could have.
const BYTES_PER_COUNT: f64 = 14.0;

/// The memory of a plain count, to within a few times.
pub(crate) fn estimated_bytes(packing: &Packing) -> f64 {
    let fleets: f64 = packing.fleet.iter().map(|&ships| ships as f64 + 1.0).product();
    let states = |row| {
        let open = packing.quotas.iter().filter(|quota| straddles(quota, row));
        let counters: f64 = open.map(|quota| quota.total as f64 + 1.0).product();
        profiles_above(packing, row) * counters.powf(QUOTA_POWER)
    };
    BYTES_PER_COUNT * fleets * (1..packing.rows).map(states).fold(1.0, f64::max)
}

fn straddles(quota: &Quota, row: usize) -> bool {
    let rows = || quota.cells.iter().map(|&((row, _), _)| row);
    rows().any(|own| own < row) && rows().any(|own| own >= row)
}

/// The ways in which boxes can reach into `row` from above.
fn profiles_above(packing: &Packing, row: usize) -> f64 {
    // For each column, the widths and the remaining heights of the boxes that start there.
    let mut reaching = vec![BTreeSet::new(); packing.columns];
    for piece in &packing.pieces {
        let (top, column) = piece.corner;
        let (height, width) = packing.box_of(piece);
        if (top + 1..top + height).contains(&row) {
            reaching[column].insert((width, top + height - row));
        }
    }
    // By the column reached, and the boxes so far.
    let most_boxes = packing.columns.min(packing.fleet.iter().sum());
    let mut ways = vec![vec![0.0; most_boxes + 1]; packing.columns + 1];
    ways[0][0] = 1.0;
    for (column, boxes) in reaching.iter().enumerate() {
        for used in 0..=most_boxes {
            let here = ways[column][used];
            ways[column + 1][used] += here;
            for (width, _) in boxes.iter().filter(|_| used < most_boxes) {
                ways[column + width][used + 1] += here;
            }
        }
    }
    ways[packing.columns].iter().sum()
}
