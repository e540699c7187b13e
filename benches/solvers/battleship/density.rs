//! The peer for strength: the usual density player.

use super::games::{Cells, FLEET, Fleet, Heard, Places, SIDE, Shots};

/// For each ship, its placements and how likely each is taken to be.
pub type Odds = [Vec<(Cells, u64)>; FLEET.len()];

pub fn even_odds(places: &Places) -> Odds {
    places.each_ref().map(|places| places.iter().map(|&ship| (ship, 1)).collect())
}

/// How often each placement is among these fleets. One is added, so that none is ruled out.
pub fn odds_among(places: &Places, fleets: &[Fleet]) -> Odds {
    let seen = |ship: Cells| fleets.iter().filter(|fleet| fleet.contains(&ship)).count() as u64;
    let weigh = |(places, length): (&Vec<Cells>, usize)| {
        let alike = FLEET.iter().filter(|&&other| other == length).count() as u64;
        places.iter().map(|&ship| (ship, 1 + seen(ship) / alike)).collect()
    };
    std::array::from_fn(|ship| weigh((&places[ship], FLEET[ship])))
}

/// The cell that the most placements of the ships afloat cross, each ship counted alone
/// and weighted by the open hits that it would explain.
pub fn shot(odds: &Odds, shots: &Shots) -> usize {
    const PER_HIT: u64 = 50;
    let mut afloat = [true; FLEET.len()];
    let mut struck = 0;
    let mut hits = 0;
    for &(cell, heard) in shots {
        struck |= 1 << cell;
        hits |= Cells::from(heard != Heard::Miss) << cell;
        let Heard::Sunk(length) = heard else { continue };
        let sunk = (0..FLEET.len()).find(|&ship| afloat[ship] && FLEET[ship] == length as usize);
        let sunk = sunk.expect("it was afloat");
        afloat[sunk] = false;
        // Only the cells that the wreck must lie on stop being open hits.
        let places = odds[sunk].iter().map(|(ship, _)| ship);
        let wrecks = places.filter(|&ship| ship >> cell & 1 == 1 && ship & !hits == 0);
        hits &= !wrecks.fold(Cells::MAX, |common, ship| common & ship);
    }
    let mut density = [0; SIDE * SIDE];
    let ships = odds.iter().zip(afloat).filter(|(_, afloat)| *afloat).flat_map(|(ships, _)| ships);
    for (ship, odds) in ships.filter(|(ship, _)| ship & struck & !hits == 0) {
        let weight = odds * PER_HIT.pow((ship & hits).count_ones());
        let mut cells = ship & !struck;
        while cells != 0 {
            density[cells.trailing_zeros() as usize] += weight;
            cells &= cells - 1;
        }
    }
    let open = (0..SIDE * SIDE).rev().filter(|cell| struck >> cell & 1 == 0);
    open.max_by_key(|&cell| density[cell]).expect("the game is not over")
}
