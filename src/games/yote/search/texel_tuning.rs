//! Texel tuning: fitting the evaluation's weights to the engine's own games.
//!
//! The logistic function turns a calm position's estimate into an expected share of the point, and
//! logistic regression finds the weights that predict the games best. The target is not the bare
//! result but a TD(λ) return, which mixes in the scores of the later searches and is less noisy.

use std::fmt::{self, Display};

use fastrand::Rng;

use super::alpha_beta::{Settings, analyse};
use super::evaluation::{FITTED, ROLES, TERMS, Terms, WEIGHT_SCALE, Weights, terms};
use super::random::random_move;
use super::score::{STONE, Score};
use crate::games::yote::rules::{Bits, Game, Rules};
use crate::search::Budget;

const UNKNOWNS: usize = ROLES.len() * TERMS.len();
/// The score at which the odds are e to 1.
const ODDS_SCALE: f64 = 1.8 * STONE as f64;
/// How much of a position's target comes from later in its game, and not from its own search.
const LAMBDA: f64 = 0.85;
/// Ridge regularisation pulls the weights that the games say little about towards zero.
const RIDGE: f64 = 2e-6;
/// Later plies of a long shuffle would repeat the earlier ones.
const QUIET_LIMIT: u32 = 80;
const MAX_SAMPLED_QUIET: u32 = 24;
const NEWTON_STEPS: usize = 3;
const GAUSS_SEIDEL_SWEEPS: usize = 5000;
/// How many random moves an opening draws in search of one that leaves no jump.
const OPENING_DRAWS: usize = 4;

/// A calm position, and the share of the point that its mover can expect.
struct Sample {
    lead: Score,
    sides: [Terms; 2],
    target: f64,
}

impl Sample {
    /// The unknowns that this position depends on, each with its effect on the log-odds.
    fn slopes(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.sides.iter().zip([1.0, -1.0]).flat_map(|(side, sign)| {
            let unit = sign / (f64::from(WEIGHT_SCALE) * ODDS_SCALE);
            let slopes = side.counts.iter().map(move |&count| f64::from(count) * unit);
            (side.role * TERMS.len()..).zip(slopes).filter(|&(_, slope)| slope != 0.0)
        })
    }
}

/// Plays rounds of games under the standard rules, and refits the weights after each.
pub(crate) struct TexelTuner {
    weights: Weights,
    samples: Vec<Sample>,
    rng: Rng,
}

impl TexelTuner {
    /// Starts from the weights in use.
    pub fn new(seed: u64) -> Self {
        Self { weights: FITTED, samples: Vec::new(), rng: Rng::with_seed(seed) }
    }

    /// Returns the number of positions fitted: this round's, and half of those from before.
    pub fn round(&mut self, games: u32, nodes: u64, budget: &Budget) -> usize {
        self.samples.retain(|_| self.rng.bool());
        for _ in 0..games {
            self.play(nodes, budget);
        }
        let mut unknowns: Vec<f64> =
            self.weights.as_flattened().iter().map(|&w| w.into()).collect();
        for _ in 0..NEWTON_STEPS {
            newton_step(&self.samples, &mut unknowns);
        }
        for (weight, fitted) in self.weights.as_flattened_mut().iter_mut().zip(unknowns) {
            *weight = fitted.round() as i16;
        }
        self.samples.len()
    }

    fn play(&mut self, nodes: u64, budget: &Budget) {
        let settings = Settings { nodes, weights: &self.weights, ..Settings::default() };
        let mut game = opening(&mut self.rng);
        let mut searched = Vec::new();
        while game.outcome().is_none() {
            let best = *analyse(&game, &settings, &mut self.rng, budget).best();
            searched.push((game, best.score));
            game = game.after(&best.played.bits);
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let mut target = winner.map_or(0.5, |winner| f64::from(winner == game.turn()));
        for (game, score) in searched.into_iter().rev() {
            let own = logistic(f64::from(score) / ODDS_SCALE);
            // The later target was the opponent's.
            target = LAMBDA * (1.0 - target) + (1.0 - LAMBDA) * own;
            let grid = game.grid();
            let position = game.position();
            if !position.prey(grid).any() && position.quiet <= MAX_SAMPLED_QUIET {
                let sides = terms(grid, game.rules(), position);
                self.samples.push(Sample { lead: position.lead() * STONE, sides, target });
            }
        }
    }
}

/// The rows of `evaluation/weights.rs`.
impl Display for TexelTuner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "    // {}", ROLES.join(", "))?;
        for (term, name) in TERMS.iter().enumerate() {
            let row = self.weights.map(|role| format!("{:5}", role[term]));
            writeln!(f, "    [{}], // {name}", row.join(","))?;
        }
        Ok(())
    }
}

/// Random play of any length, so that the games cover more than the engine's own style.
fn opening(rng: &mut Rng) -> Game {
    let mut game = Game::new(Rules { quiet_limit: QUIET_LIMIT, ..Rules::STANDARD });
    for _ in 0..rng.u8(2..40) {
        if game.outcome().is_some() {
            break;
        }
        let mut choices =
            (0..OPENING_DRAWS).map(|_| game.after(&random_move(&game, rng))).peekable();
        let first = *choices.peek().expect("there are several");
        game = choices.find(|next| !next.position().prey(next.grid()).any()).unwrap_or(first);
    }
    game
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One step of Newton's method for logistic regression.
fn newton_step(samples: &[Sample], unknowns: &mut [f64]) {
    let ridge = RIDGE * (samples.len() as f64).sqrt().max(1.0);
    let mut curvature = vec![[0.0; UNKNOWNS]; UNKNOWNS];
    let mut gradient: Vec<f64> = unknowns.iter().map(|unknown| -ridge * unknown).collect();
    for sample in samples {
        let slopes: Vec<_> = sample.slopes().collect();
        let positional: f64 = slopes.iter().map(|&(i, slope)| slope * unknowns[i]).sum();
        let predicted = logistic(f64::from(sample.lead) / ODDS_SCALE + positional);
        for &(i, slope) in &slopes {
            gradient[i] += (sample.target - predicted) * slope;
            let bend = predicted * (1.0 - predicted) * slope;
            for &(j, other) in &slopes {
                curvature[i][j] += bend * other;
            }
        }
    }
    // Gauss-Seidel converges here, since the ridge makes the matrix positive definite.
    let mut step = [0.0; UNKNOWNS];
    for i in (0..UNKNOWNS).cycle().take(GAUSS_SEIDEL_SWEEPS * UNKNOWNS) {
        let reached: f64 = curvature[i].iter().zip(step).map(|(bend, moved)| bend * moved).sum();
        step[i] += (gradient[i] - reached - ridge * step[i]) / (curvature[i][i] + ridge);
    }
    for (unknown, moved) in unknowns.iter_mut().zip(step) {
        *unknown += moved;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_the_weight_that_made_the_targets() {
        let reserve = 5;
        let weight = 80.0;
        let sample = |count: i16| {
            let mut sides = [0, 1].map(|role| Terms { role, counts: [0; TERMS.len()] });
            sides[0].counts[reserve] = count;
            let score = 100.0 + f64::from(count) * weight / f64::from(WEIGHT_SCALE);
            Sample { lead: 100, sides, target: logistic(score / ODDS_SCALE) }
        };
        let samples: Vec<_> = (0..12).cycle().take(12_000).map(sample).collect();
        let mut unknowns = [0.0; UNKNOWNS];
        (0..3).for_each(|_| newton_step(&samples, &mut unknowns));
        assert!((unknowns[reserve] - weight).abs() < 1.0, "{}", unknowns[reserve]);
    }
}
