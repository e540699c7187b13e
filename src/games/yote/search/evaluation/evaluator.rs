//! Weighing a position's terms into a score.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::terms::{Terms, terms};
use super::weights::{WEIGHT_SCALE, Weights};
use crate::games::yote::rules::{Bonus, Grid, Position, QuietResult, Rules};
use crate::games::yote::search::score::{STONE, Score};

/// Keeps a large board's counts from outweighing its stones.
const MAX_POSITIONAL: Score = 8 * STONE;
/// A score fades to half over this many plies before the quiet limit.
const FADE_PLIES: Score = 64;

/// What the engine counts: everything that it knows of, or stones alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteEvaluation)]
#[non_exhaustive]
pub enum Evaluation {
    /// Stones, reserves, safety, mobility and threats.
    #[default]
    Full,
    /// The lead in stones alone.
    Captures,
}

pub(crate) struct Evaluator<'a> {
    rules: &'a Rules,
    weights: Option<&'a Weights>,
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules, evaluation: Evaluation, weights: &'a Weights) -> Self {
        let weights = (evaluation == Evaluation::Full).then_some(weights);
        Self { rules, weights }
    }

    /// The score for the player to move, with no search.
    #[inline(always)]
    pub fn estimate<G: Grid>(&self, grid: G, position: &Position<G::Set>) -> Score {
        let stones = position.lead() * STONE;
        let Some(weights) = self.weights else { return stones };
        let mut positional = positional(grid, self.rules, weights, position);
        if self.rules.bonus == Bonus::None {
            // The weights are fitted to jumps that take two stones.
            positional /= 2;
        }
        self.fade(stones + positional.clamp(-MAX_POSITIONAL, MAX_POSITIONAL), position.quiet)
    }

    /// Shrinks a score as a draw by the quiet limit nears, so that the leader makes progress.
    #[inline(always)]
    fn fade(&self, score: Score, quiet: u32) -> Score {
        if self.rules.quiet_result == QuietResult::MostStones {
            return score;
        }
        let left = self.rules.quiet_plies_left(quiet).min(FADE_PLIES as u32) as Score;
        score * (left + FADE_PLIES) / (2 * FADE_PLIES)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn positional<G: Grid>(
    grid: G,
    rules: &Rules,
    weights: &Weights,
    position: &Position<G::Set>,
) -> Score {
    let [mover, waiter] = terms(grid, rules, position);
    (weigh(&mover, weights) - weigh(&waiter, weights)) / WEIGHT_SCALE
}

#[inline(always)]
fn weigh(terms: &Terms, weights: &Weights) -> Score {
    let pairs = terms.counts.iter().zip(&weights[terms.role]);
    pairs.map(|(&count, &weight)| Score::from(count) * Score::from(weight)).sum()
}
