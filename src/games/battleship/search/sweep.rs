//! Exact counts for many ships, by broken-profile dynamic programming.

use super::position::Position;
use super::tally::Tally;
use crate::input::Size;
use crate::search::broken_profile::{self, Packing, Piece};
use crate::search::{Budget, GaveUp};

/// Gives up once its work passes `most_bytes`, and where a count might not fit 128 bits.
pub(super) fn count(
    position: &Position,
    most_bytes: usize,
    budget: &Budget,
) -> Result<Tally<u128>, GaveUp> {
    let mut packing = packing_of(position);
    // States grow exponentially with the length of a row, so rows run along the short side.
    if packing.columns > packing.rows {
        packing.transpose();
    }
    let (layouts, by_piece) = broken_profile::count_by_piece(&packing, most_bytes, budget)?;
    Ok(Tally { layouts, ships: position.placements().zip(by_piece).collect() })
}

fn packing_of(position: &Position) -> Packing {
    let mut pieces = Vec::new();
    for (kind, squadron) in position.squadrons.iter().enumerate() {
        for ship in squadron.placements() {
            let Size { height, width } = ship.direction.extent(ship.length);
            let corner = (ship.start.row(), ship.start.column());
            pieces.push(Piece { kind, corner, height, width });
        }
    }
    Packing {
        rows: position.size.height,
        columns: position.size.width,
        margin: position.margin,
        fleet: position.squadrons.iter().map(|squadron| squadron.ships).collect(),
        pieces,
        required: position.hits.iter().map(|hit| (hit.row(), hit.column())).collect(),
        quotas: Vec::new(),
    }
}
