//! From the network's outputs to a choice among the candidates.

use std::sync::LazyLock;

use fastrand::Rng;

use super::features::{CELL_FEATURES, Candidate, Survey};
use super::perceptron::{Hidden, Perceptron};

/// A candidate's logit is the network's output and its log appeal, with these weights.
const OUTPUT_WEIGHT: f32 = 4.0;
const APPEAL_WEIGHT: f32 = 12.0;
/// Chances in this ratio are a tie, whatever the rounding.
const TIE: f32 = 0.999;

/// `solvery battleship train hunter FILE` writes these weights.
pub(crate) static TRAINED: LazyLock<Policy> =
    LazyLock::new(|| Policy(Perceptron::from_bytes(include_bytes!("network.bin"))));

pub(crate) struct Policy(pub Perceptron<CELL_FEATURES, 1>);

pub(crate) struct Rated {
    pub candidate: Candidate,
    /// Of being drawn, by the softmax of the logits.
    pub chance: f32,
    /// For backpropagation.
    pub hidden: Hidden,
}

impl Policy {
    /// Empty only if every cell is struck.
    pub fn rate(&self, survey: &Survey) -> Vec<Rated> {
        let mut all = Vec::new();
        let mut logits = Vec::new();
        for candidate in survey.candidates() {
            let (hidden, [output]) = self.0.forward(&candidate.features);
            logits.push(OUTPUT_WEIGHT * output + APPEAL_WEIGHT * candidate.log_appeal);
            all.push(Rated { candidate, chance: 0.0, hidden });
        }
        let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
        let weights = || logits.iter().map(|logit| (logit - greatest).exp());
        let total: f32 = weights().sum();
        all.iter_mut().zip(weights()).for_each(|(rated, weight)| rated.chance = weight / total);
        all
    }
}

/// The index of the best, or of any that ties with it.
pub(crate) fn best_of(rated: &[Rated], rng: &mut Rng) -> Option<usize> {
    let top = rated.iter().map(|rated| rated.chance).fold(0.0, f32::max);
    let best = (0..rated.len()).filter(|&index| rated[index].chance >= top * TIE);
    rng.choice(best.collect::<Vec<_>>())
}

/// The index of one that is drawn by its chance.
pub(crate) fn drawn_from(rated: &[Rated], rng: &mut Rng) -> Option<usize> {
    let mut left = rng.f32();
    let reached = rated.iter().position(|rated| {
        left -= rated.chance;
        left < 0.0
    });
    // Rounding may leave a little over.
    reached.or_else(|| best_of(rated, rng))
}
