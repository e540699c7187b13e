//! Scores as chances.

use crate::games::yote::search::score::STONE;

/// The score at which the odds are e to 1.
pub(super) const ODDS_SCALE: f64 = 1.8 * STONE as f64;

/// The share of the point that a score promises, by the logistic function.
pub(super) fn expected_share(score: f64) -> f64 {
    1.0 / (1.0 + (-score / ODDS_SCALE).exp())
}
