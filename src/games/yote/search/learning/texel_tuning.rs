//! Texel tuning: fitting the evaluation's weights to the engine's own games.
//!
//! The logistic function turns a calm position's estimate into an expected share of the point, and
//! logistic regression finds the weights that predict the games best.

use std::fmt::{self, Display};

use fastrand::Rng;

use super::odds::{ODDS_SCALE, expected_share};
use super::self_play::{Example, examples};
use crate::games::yote::rules::{Rules, StandardGrid};
use crate::games::yote::search::alpha_beta::Settings;
use crate::games::yote::search::evaluation::{
    FITTED, ROLES, TERMS, Terms, WEIGHT_SCALE, Weights, terms,
};
use crate::games::yote::search::score::{STONE, Score};
use crate::search::Budget;

const UNKNOWNS: usize = ROLES.len() * TERMS.len();
/// Ridge regularisation pulls the weights that the games say little about towards zero.
const RIDGE: f64 = 2e-6;
const NEWTON_STEPS: usize = 3;
const GAUSS_SEIDEL_SWEEPS: usize = 5000;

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
        let weights = &self.weights;
        let settings = Settings { nodes, weights, network: None, ..Settings::default() };
        for Example { position, target } in examples(&settings, &mut self.rng, budget) {
            let sides = terms(StandardGrid, &Rules::STANDARD, &position);
            let lead = position.lead() * STONE;
            self.samples.push(Sample { lead, sides, target: target.into() });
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

/// One step of Newton's method for logistic regression.
fn newton_step(samples: &[Sample], unknowns: &mut [f64]) {
    let ridge = RIDGE * (samples.len() as f64).sqrt().max(1.0);
    let mut curvature = vec![[0.0; UNKNOWNS]; UNKNOWNS];
    let mut gradient: Vec<f64> = unknowns.iter().map(|unknown| -ridge * unknown).collect();
    for sample in samples {
        let slopes: Vec<_> = sample.slopes().collect();
        let positional: f64 = slopes.iter().map(|&(i, slope)| slope * unknowns[i]).sum();
        let predicted = expected_share(f64::from(sample.lead) + positional * ODDS_SCALE);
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
            Sample { lead: 100, sides, target: expected_share(score) }
        };
        let samples: Vec<_> = (0..12).cycle().take(12_000).map(sample).collect();
        let mut unknowns = [0.0; UNKNOWNS];
        (0..3).for_each(|_| newton_step(&samples, &mut unknowns));
        assert!((unknowns[reserve] - weight).abs() < 1.0, "{}", unknowns[reserve]);
    }
}
