//! Deciding between the endgame search and the hunt.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::aim::{best_guess, each_ship_alone, sure_hit};
use crate::games::battleship::rules::{Cell, History};
use crate::games::battleship::search::backtracking;
use crate::games::battleship::search::branch_and_bound::{self, BestShot};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::habits::with_habits;
use crate::games::battleship::search::odds::Tallied;
use crate::games::battleship::search::policy::{best_of, drawn_from};
use crate::games::battleship::search::position::Position;
use crate::search::{Budget, GaveUp, Stopped};

/// The part of the time that the searches get, so that the answer is ready within the limit.
const SEARCH_SHARE: f64 = 0.9;
/// Of that, the part that counting gets when the habits are to be weighed after it.
const COUNTING_SHARE: f64 = 0.7;
/// On a board of up to so many cells, the endgame search may start with the first shot.
const TINY_BOARD: usize = 16;
const STATES_ON_A_TINY_BOARD: usize = 1_000_000;
/// Elsewhere it starts at so many layouts, and gives up at so many states.
const FEW_LAYOUTS: u128 = 24;
const STATES: usize = 2000;

/// How the fleet was placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipOpponent)]
#[non_exhaustive]
pub enum Opponent {
    /// Every layout is equally likely.
    #[default]
    Random,
    /// With care, or with a habit such as hugging the edges, which the shots may bring to light.
    Hides,
}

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

    /// Whether that chance was counted, not estimated.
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
    choose_shot_against(history, Opponent::Random, seed, budget)
}

/// As [`choose_shot`], against a fleet that may not have been placed at random. Against
/// [`Opponent::Hides`] the chance of a hit is an estimate, and no shot is proved to be the best.
///
/// # Errors
///
/// If the game is over, or no layout fits the shots.
pub fn choose_shot_against(
    history: &History,
    opponent: Opponent,
    seed: u64,
    budget: &Budget,
) -> Result<Choice, NoShot> {
    // A caller may keep one seed for a whole game, and must not get the same draw at each shot.
    let turn = history.struck.len() as u64;
    let rng = &mut Rng::with_seed(seed ^ turn.rotate_right(u8::BITS));
    let budget = &budget.slice(budget.remaining().mul_f64(SEARCH_SHARE));
    let share = if opponent == Opponent::Hides { COUNTING_SHARE } else { 1.0 };
    let counting = budget.slice(budget.remaining().mul_f64(share));
    let counted = Tallied::of(history, Effort::QUICK, rng, &counting);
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

    if let (Some(layouts), Opponent::Random) = (layouts, opponent) {
        match solve_endgame(history, layouts, budget) {
            Ok(BestShot { cell, misses }) => {
                let probability = tallied.and_then(|tallied| tallied.probability(cell));
                let expected_shots = Some(hits_left as f64 + misses);
                return Ok(Choice { cell, probability, exact: true, expected_shots, stopped });
            }
            Err(gave_up) => stopped = gave_up.stopped(),
        }
    }
    let choice = choose_by_odds(history, tallied, opponent, rng, budget).ok_or(NoShot::NoLayout)?;
    Ok(Choice { stopped: stopped.or(choice.stopped), ..choice })
}

/// `None` only if every cell is struck.
fn choose_by_odds(
    history: &History,
    tallied: Option<&Tallied>,
    opponent: Opponent,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Choice> {
    let counted = tallied.and_then(Tallied::chances);
    let as_counted = |cell| Choice {
        cell,
        probability: tallied.and_then(|tallied| tallied.probability(cell)),
        exact: tallied.and_then(Tallied::exact_layouts).is_some(),
        expected_shots: None,
        stopped: None,
    };
    if let Some(cell) = counted.as_ref().and_then(|counted| sure_hit(history, counted, rng)) {
        return Some(as_counted(cell));
    }
    let chances = counted.unwrap_or_else(|| each_ship_alone(history));
    if opponent == Opponent::Random {
        return best_guess(history, &chances, best_of, rng).map(as_counted);
    }

    let weighed = with_habits(&chances, history, budget);
    let stopped = budget.check().err().filter(|_| weighed.is_none());
    let chances = weighed.unwrap_or(chances);
    // Someone who hides ships with care could also learn a fixed order of shots.
    let cell = best_guess(history, &chances, drawn_from, rng)?;
    let probability = tallied.map(|_| chances.covering(cell).min(1.0));
    Some(Choice { cell, probability, exact: false, expected_shots: None, stopped })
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
