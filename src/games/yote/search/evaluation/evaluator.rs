//! Weighing a position's terms into a score.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cache::Cache;
use super::features::Features;
use super::network::{Network, correction};
use super::terms::{Terms, terms};
use super::weights::{WEIGHT_SCALE, Weights};
use crate::games::yote::rules::{Bonus, Grid, Position, QuietResult, Rules, StandardGrid};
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
    network: Option<(&'a Network, Cache)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules, evaluation: Evaluation, weights: &'a Weights) -> Self {
        let weights = (evaluation == Evaluation::Full).then_some(weights);
        Self { rules, weights, network: None }
    }

    /// Uses the network too, if it knows the rules, in a search of at most so many nodes.
    pub fn with_network(self, network: Option<&'a Network>, nodes: u64) -> Self {
        let network = network.filter(|_| self.weights.is_some() && Network::knows(self.rules));
        Self { network: network.map(|network| (network, Cache::new(nodes))), ..self }
    }

    /// The score for the player to move, with no search.
    #[inline(always)]
    pub fn estimate<G: Grid>(&mut self, grid: G, position: &Position<G::Set>) -> Score {
        let stones = position.lead() * STONE;
        let Some(weights) = self.weights else { return stones };
        let mut positional = match &mut self.network {
            Some((network, cache)) => {
                let position = &position.cast();
                cache.get_or(position, || corrected(network, weights, position))
            }
            None => positional(grid, self.rules, weights, position),
        };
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
    weighted_count(&terms(grid, rules, position), weights)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn corrected(network: &Network, weights: &Weights, position: &Position<u32>) -> Score {
    let sides = terms(StandardGrid, &Rules::STANDARD, position);
    weighted_count(&sides, weights) + correction(network, &Features::of(position, &sides))
}

/// What the terms are worth to the mover.
#[inline(always)]
pub(crate) fn weighted_count([mover, waiter]: &[Terms; 2], weights: &Weights) -> Score {
    (weigh(mover, weights) - weigh(waiter, weights)) / WEIGHT_SCALE
}

#[inline(always)]
fn weigh(terms: &Terms, weights: &Weights) -> Score {
    let pairs = terms.counts.iter().zip(&weights[terms.role]);
    pairs.map(|(&count, &weight)| Score::from(count) * Score::from(weight)).sum()
}
