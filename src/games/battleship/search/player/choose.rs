//! Deciding between the endgame search and the hunt.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::hunt;
use crate::games::battleship::rules::{Cell, History};
use crate::games::battleship::search::backtracking;
use crate::games::battleship::search::branch_and_bound::{self, BestShot};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::odds::Tallied;
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;
use crate::search::{Budget, GaveUp, Stopped};

/// The part of the time that the searches get, so that the answer is ready within the limit.
const SEARCH_SHARE: f64 = 0.9;
/// On a board of up to so many cells, the endgame search may start with the first shot.
const TINY_BOARD: usize = 16;
const STATES_ON_A_TINY_BOARD: usize = 1_000_000;
/// Elsewhere it starts at so many layouts, and gives up at so many states.
const FEW_LAYOUTS: u128 = 24;
const STATES: usize = 2000;

/// Why there is no shot to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipNoShot)]
#[non_exhaustive]
pub enum NoShot {
    /// There are as many hits as the fleet has cells.
    #[error("the game is over")]
    GameOver,
    /// It is proved that the shots contradict each other.
    #[error("no layout fits the shots")]
    NoLayout,
}

/// A cell to strike, and what is known about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    cell: Cell,
    probability: Option<f64>,
    exact: bool,
    expected_shots: Option<f64>,
    stopped: Option<Stopped>,
}

impl Choice {
    /// A cell of the board that has not been struck.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The chance of a hit, if any layout was found.
    pub fn probability(&self) -> Option<f64> {
        self.probability
    }

    /// Whether that chance was counted, not sampled.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The mean number of shots still to make, this one included. It is known only when it is
    /// proved that no shot ends the game sooner on average.
    pub fn expected_shots(&self) -> Option<f64> {
        self.expected_shots
    }

    /// Why the choice rests on less search than usual, if it does.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}

/// Chooses the shot that should end the game soonest. There is a legal shot however small the
/// budget. `seed` draws any samples, and breaks ties.
///
/// # Errors
///
/// If the game is over, or no layout fits the shots.
pub fn choose_shot(history: &History, seed: u64, budget: &Budget) -> Result<Choice, NoShot> {
    choose(history, &mut Rng::with_seed(seed), budget)
}

pub(super) fn choose(history: &History, rng: &mut Rng, budget: &Budget) -> Result<Choice, NoShot> {
    let budget = &budget.slice(budget.remaining().mul_f64(SEARCH_SHARE));
    let counted = Tallied::of(history, Effort::QUICK, rng, budget);
    let mut stopped = counted.as_ref().map_or_else(|stopped| Some(*stopped), Tallied::stopped);
    let tallied = counted.as_ref().ok();
    let layouts = tallied.and_then(Tallied::exact_layouts);
    if layouts == Some(0) {
        return Err(NoShot::NoLayout);
    }
    let hits_left = match history.rules.ship_cells().checked_sub(history.hits.len()) {
        None => return Err(NoShot::NoLayout),
        Some(0) => return Err(NoShot::GameOver),
        Some(hits_left) => hits_left,
    };

    let mut best = None;
    if let Some(layouts) = layouts {
        match solve_endgame(history, layouts, budget) {
            Ok(shot) => best = Some(shot),
            Err(gave_up) => stopped = gave_up.stopped(),
        }
    }
    let cell = match best {
        Some(best) => best.cell,
        None => {
            let chances = tallied.and_then(Tallied::chances);
            let chances = chances.unwrap_or_else(|| each_ship_alone(history));
            hunt::best_cell(history, &chances, rng).ok_or(NoShot::NoLayout)?
        }
    };
    Ok(Choice {
        cell,
        probability: tallied.and_then(|tallied| tallied.probability(cell)),
        exact: layouts.is_some(),
        expected_shots: best.map(|best| hits_left as f64 + best.misses),
        stopped,
    })
}

fn solve_endgame(history: &History, layouts: u128, budget: &Budget) -> Result<BestShot, GaveUp> {
    let is_tiny = history.rules.height * history.rules.width <= TINY_BOARD;
    let most_layouts = if is_tiny { branch_and_bound::MOST_LAYOUTS as u128 } else { FEW_LAYOUTS };
    let most_states = if is_tiny { STATES_ON_A_TINY_BOARD } else { STATES };
    if layouts > most_layouts {
        return Err(GaveUp::TooLarge);
    }
    let layouts = backtracking::list(&Position::new(history), &mut budget.meter())?;
    branch_and_bound::solve(history, &layouts, most_states, budget)
}

/// The last resort: chances as if no ship were in another's way.
fn each_ship_alone(history: &History) -> Tally<f64> {
    let ships = Position::new(history).squadrons.into_iter().flat_map(|squadron| {
        let chance = squadron.ships as f64 / squadron.room() as f64;
        squadron.placements().map(move |ship| (ship, chance))
    });
    Tally { layouts: 1.0, ships: ships.collect() }
}
