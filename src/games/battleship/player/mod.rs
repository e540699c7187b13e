//! Choosing a shot: by exhaustive search where few layouts are left, and otherwise by the odds.

mod endgame;
mod hunt;
mod layouts;
mod symmetry;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::odds::{Effort, Odds, Tally};
use super::position::Position;
use super::rules::{Cell, History};
use super::search;
use crate::search::{Budget, Stopped};

/// The part of the time that the searches get, so that the answer is ready within the limit.
const SEARCH_SHARE: f64 = 0.9;
/// On a board of up to so many cells, the endgame search may start with the first shot.
const TINY_BOARD: usize = 16;
const STATES_ON_A_TINY_BOARD: usize = 1_000_000;
/// Elsewhere it starts at so many layouts, and gives up at so many states.
const FEW_LAYOUTS: u128 = 24;
const STATES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipNoShot)]
pub(super) enum NoShot {
    GameOver,
    NoLayout,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub cell: Cell,
    /// Of a hit, if any layout was found.
    pub probability: Option<f64>,
    /// The probability was counted.
    pub exact: bool,
    /// The mean number of shots still to make, if this one is proved best.
    pub expected_shots: Option<f64>,
}

pub(super) fn choose(history: &History, rng: &mut Rng, budget: &Budget) -> Result<Choice, NoShot> {
    let budget = &budget.slice(budget.remaining().mul_f64(SEARCH_SHARE));
    let odds = Odds::of(history, Effort::QUICK, rng, budget);
    let layouts = if let Odds::Exact(tally, _) = &odds { Some(tally.layouts) } else { None };
    let hits_left = history.rules.ship_cells().checked_sub(history.hits.len());
    let hits_left = hits_left.filter(|_| layouts != Some(0)).ok_or(NoShot::NoLayout)?;
    if hits_left == 0 {
        return Err(NoShot::GameOver);
    }
    let chances = odds.chances();
    let solved = layouts.and_then(|layouts| solve(history, layouts, budget).ok());
    let cell = match (solved, &chances) {
        (Some((cell, _)), _) => Some(cell),
        (None, Some(chances)) => hunt::best_cell(history, chances, rng),
        (None, None) => hunt::best_cell(history, &each_ship_alone(history), rng),
    };
    let cell = cell.ok_or(NoShot::NoLayout)?;
    Ok(Choice {
        cell,
        probability: odds.probability(cell),
        exact: layouts.is_some(),
        expected_shots: solved.map(|(_, misses)| hits_left as f64 + misses),
    })
}

fn solve(history: &History, layouts: u128, budget: &Budget) -> Result<(Cell, f64), Stopped> {
    let (most_layouts, most_states) = if history.rules.height * history.rules.width <= TINY_BOARD {
        (endgame::MOST_LAYOUTS as u128, STATES_ON_A_TINY_BOARD)
    } else {
        (FEW_LAYOUTS, STATES)
    };
    if layouts > most_layouts {
        return Err(Stopped::Time);
    }
    let layouts = search::list(&Position::new(history), &mut budget.meter())?;
    endgame::solve(history, &layouts, most_states, budget)
}

/// The last resort: chances as if no ship were in another's way.
fn each_ship_alone(history: &History) -> Tally<f64> {
    let ships = Position::new(history).squadrons.into_iter().flat_map(|squadron| {
        let chance = squadron.ships as f64 / squadron.room() as f64;
        squadron.placements().map(move |ship| (ship, chance))
    });
    Tally { layouts: 1.0, ships: ships.collect() }
}
