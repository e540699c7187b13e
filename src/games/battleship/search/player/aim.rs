//! From the chances to a cell, where an exhaustive search is out of reach.

use fastrand::Rng;

use super::hunt;
use crate::games::battleship::rules::{Cell, History, Preset};
use crate::games::battleship::search::policy::{Rated, Survey, TRAINED};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;

/// A chance this close to 1 is a certainty, whatever the rounding.
const SURE: f64 = 1.0 - 1e-9;

/// Picks among the network's candidates.
type Pick = fn(&[Rated], &mut Rng) -> Option<usize>;

/// A sure hit costs nothing, and may tell something.
pub(crate) fn sure_hit(history: &History, chances: &Tally<f64>, rng: &mut Rng) -> Option<Cell> {
    let cover = chances.cover();
    let sure = history.unstruck().iter().filter(|cell| cover[cell.index()] >= SURE);
    rng.choice(sure.collect::<Vec<_>>())
}

/// By the network under the rules that it has learnt, and otherwise by the formula. `None` only if
/// every cell is struck.
pub(crate) fn best_guess(
    history: &History,
    chances: &Tally<f64>,
    pick: Pick,
    rng: &mut Rng,
) -> Option<Cell> {
    if history.rules != Preset::Classic.rules() {
        return hunt::best_cell(history, chances, rng);
    }
    let rated = TRAINED.rate(&Survey::new(history, chances));
    Some(rated[pick(&rated, rng)?].candidate.cell)
}

/// The last resort: chances as if no ship were in another's way.
pub(crate) fn each_ship_alone(history: &History) -> Tally<f64> {
    let ships = Position::new(history).squadrons.into_iter().flat_map(|squadron| {
        let chance = squadron.ships as f64 / squadron.room() as f64;
        squadron.placements().map(move |ship| (ship, chance))
    });
    Tally { layouts: 1.0, ships: ships.collect() }
}
