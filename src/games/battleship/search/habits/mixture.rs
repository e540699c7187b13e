//! The odds against someone whose habit is not known, by Bayesian model averaging: each suspected
//! habit counts by how well it explains the shots so far.

use super::belief::Belief;
use super::known::suspected;
use crate::games::battleship::rules::History;
use crate::games::battleship::search::tally::{Counters, Tally};
use crate::search::Budget;

/// Corrects the `counted` chances, which take every layout as equally likely. `None` if the beliefs
/// are out of reach.
///
/// Each chance is scaled by how the habits change it in a belief. The approximation's errors then
/// mostly cancel, and what is impossible stays so.
pub(crate) fn with_habits(
    counted: &Tally<f64>,
    history: &History,
    budget: &Budget,
) -> Option<Tally<f64>> {
    let before = History::new(history.rules.clone());
    let mut beliefs = Vec::new();
    for (habit, prior) in suspected(&history.rules) {
        budget.check().ok()?;
        let belief = Belief::of(history, &habit)?;
        let log_posterior = prior.ln() + belief.evidence - Belief::of(&before, &habit)?.evidence;
        beliefs.push((log_posterior, belief.chances));
    }

    let likeliest = beliefs.iter().map(|belief| belief.0).fold(f64::MIN, f64::max);
    let longest = history.rules.fleet[0];
    let mut mixed = Counters::up_to(longest);
    for (log_posterior, chances) in &beliefs {
        let share = (log_posterior - likeliest).exp();
        chances.ships.iter().for_each(|&(ship, chance)| mixed.add(ship, share * chance));
    }
    let mut with_no_habit = Counters::up_to(longest);
    beliefs[0].1.ships.iter().for_each(|&(ship, chance)| with_no_habit.add(ship, chance));

    let mut chances = counted.clone();
    for (ship, chance) in &mut chances.ships {
        *chance *= mixed.of(*ship) / with_no_habit.of(*ship).max(f64::MIN_POSITIVE);
    }
    chances.normalise(&counted.ships_by_length());
    Some(chances)
}
