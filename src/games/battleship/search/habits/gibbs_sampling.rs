//! Drawing a layout with the chance that a habit gives it.
//!
//! Importance resampling picks one of many random layouts by its weight, which is nearly right.
//! Gibbs sampling then places each ship anew among the others, which brings the chances closer
//! still. It could not do alone: on a crowded board a ship seldom has anywhere else to go.

use fastrand::Rng;

use super::habit::Habit;
use super::known::careful;
use crate::games::battleship::rules::{History, Rules, Ship, sort_ships};
use crate::games::battleship::search::backtracking::{self, Anything};
use crate::games::battleship::search::importance_sampling;
use crate::games::battleship::search::position::Position;
use crate::search::{Budget, Stopped};

/// The layouts to pick from, and the most draws made to get them.
const CANDIDATES: usize = 500;
const MOST_DRAWS: usize = 50_000;
/// How often each ship is placed anew.
const SWEEPS: usize = 10;

/// Places a fleet so that it is hard to find, even for someone who knows how it was drawn. The
/// same rules and seed give the same layout. `None` is a proof that the fleet does not fit.
///
/// # Errors
///
/// If the budget ends before any layout is found.
pub fn hide(rules: &Rules, seed: u64, budget: &Budget) -> Result<Option<Vec<Ship>>, Stopped> {
    let empty = Position::new(&History::new(rules.clone()));
    draw_layout(&empty, &careful(rules), &mut Rng::with_seed(seed), budget)
}

pub(crate) fn draw_layout(
    empty: &Position,
    habit: &Habit,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Ship>>, Stopped> {
    let found = match resample(empty, habit, rng, budget) {
        None => backtracking::find(empty, &Anything, rng, budget)?,
        picked => picked,
    };
    Ok(found.map(|mut ships| {
        for _ in (0..SWEEPS).take_while(|_| budget.check().is_ok()) {
            stir(&mut ships, empty, habit, rng);
        }
        sort_ships(&mut ships);
        ships
    }))
}

/// Picks by the Gumbel-max trick, which needs only the weights' logarithms.
fn resample(empty: &Position, habit: &Habit, rng: &mut Rng, budget: &Budget) -> Option<Vec<Ship>> {
    let draws = (0..MOST_DRAWS).take_while(|&draw| draw == 0 || budget.check().is_ok());
    let candidates = draws.filter_map(|_| {
        let mut ships = Vec::new();
        let weight = importance_sampling::draw(empty, rng, &mut ships)?;
        let gumbel = -(-rng.f64().ln()).ln();
        Some((weight.ln() + habit.log_weight(&ships, empty.size) + gumbel, ships))
    });
    candidates.take(CANDIDATES).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ships)| ships)
}

/// One sweep of Gibbs sampling: each ship in turn is lifted, and placed by its weight.
pub(crate) fn stir(ships: &mut Vec<Ship>, empty: &Position, habit: &Habit, rng: &mut Rng) {
    for _ in 0..ships.len() {
        let mut chosen = ships.remove(0);
        let own = empty.squadrons.iter().find(|squadron| squadron.length == chosen.length);
        let mut squadron = *own.expect("the layout is of this fleet");
        ships.iter().for_each(|&other| squadron.keep_clear_of(other, empty.margin));

        // Weighted reservoir sampling.
        let mut total = 0.0;
        for ship in squadron.placements() {
            let weight = habit.of_ship_among(ship, ships, empty.size);
            total += weight;
            if rng.f64() * total <= weight {
                chosen = ship;
            }
        }
        ships.push(chosen);
    }
}
