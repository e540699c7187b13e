//! Training the network by temporal-difference learning: it plays itself, is fitted to the latest
//! games, and plays again.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;
use multiversion::multiversion;

use super::backpropagation::{ForwardPass, LIMIT, in_fixed_point, in_floating_point};
use super::odds::expected_share;
use super::self_play::{Example, examples};
use crate::games::yote::rules::{Position, Rules, Side, StandardGrid};
use crate::games::yote::search::alpha_beta::Settings;
use crate::games::yote::search::evaluation::network::{Network, TRAINED};
use crate::games::yote::search::evaluation::{FITTED, Features, terms, weighted_count};
use crate::games::yote::search::score::STONE;
use crate::search::{Adam, Budget, Stopped, share_out};

const BATCH: usize = 1024;
/// A round fits the network to so many of the latest examples, which take about 400 MB.
const MOST_EXAMPLES: usize = 1 << 24;
/// How often a round sees each of them, on average.
const EPOCHS: usize = 5;
/// The learning rate at the start of a round. It falls evenly to zero.
const FIRST_RATE: f32 = 2e-3;
const WEIGHT_DECAY: f32 = 0.05;
/// The largest weight in each layer of a network that knows nothing.
const FIRST_WEIGHTS: [f32; 3] = [0.05, 0.15, 0.2];

/// Plays rounds of games under the standard rules, and refits the network after each.
pub(crate) struct NetworkTrainer {
    network: Box<Network<f32>>,
    examples: VecDeque<Example>,
    rng: Rng,
}

impl NetworkTrainer {
    /// Starts from the network in use.
    pub fn new(seed: u64) -> Self {
        let network = in_floating_point(&TRAINED);
        Self { network, examples: VecDeque::new(), rng: Rng::with_seed(seed) }
    }

    /// Starts from random weights, as a change to the network's shape or features requires.
    pub fn afresh(seed: u64) -> Self {
        let mut trainer = Self::new(seed);
        for (layer, largest) in trainer.network.layers_mut().into_iter().zip(FIRST_WEIGHTS) {
            layer.fill_with(|| largest * (2.0 * trainer.rng.f32() - 1.0));
        }
        trainer
    }

    /// Returns the number of positions fitted: this round's, and the latest from before.
    pub fn round(&mut self, games: u32, nodes: u64, budget: &Budget) -> Result<usize, Stopped> {
        self.play(games, nodes, budget)?;
        self.fit((EPOCHS * self.examples.len()).div_ceil(BATCH));
        Ok(self.examples.len())
    }

    /// The contents of `evaluation/network.bin`.
    pub fn file(&self) -> Vec<u8> {
        in_fixed_point(&self.network).to_bytes()
    }

    fn play(&mut self, games: u32, nodes: u64, budget: &Budget) -> Result<(), Stopped> {
        let network = in_fixed_point(&self.network);
        let seeds: Vec<u64> = (0..games).map(|_| self.rng.u64(..)).collect();
        let mut played = share_out(seeds.len(), budget, |game| {
            let settings = Settings { nodes, network: Some(&network), ..Settings::default() };
            let one_thread = budget.slice(Duration::MAX).with_threads(1);
            Ok((game, examples(&settings, &mut Rng::with_seed(seeds[game]), &one_thread)))
        })?;
        // So that a seed gives the same network with any number of threads.
        played.sort_unstable_by_key(|&(game, _)| game);
        self.examples.extend(played.into_iter().flat_map(|(_, examples)| examples));
        self.examples.drain(..self.examples.len().saturating_sub(MOST_EXAMPLES));
        Ok(())
    }

    fn fit(&mut self, batches: usize) {
        let mut adam =
            self.network.layers().map(|layer| Adam::new(layer.len(), WEIGHT_DECAY, LIMIT));
        let mut gradient = Network::blank();
        for done in 0..batches {
            let mut batch: Vec<_> =
                (0..BATCH).map(|_| self.examples[self.rng.usize(..self.examples.len())]).collect();
            for example in &mut batch {
                example.position = random_image(example.position, &mut self.rng);
            }
            let rate = FIRST_RATE * (1.0 - done as f32 / batches as f32);
            descend(&mut self.network, &mut gradient, &mut adam, &batch, rate);
        }
    }
}

/// One step against the gradient of the cross-entropy.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn descend(
    network: &mut Network<f32>,
    gradient: &mut Network<f32>,
    adam: &mut [Adam; 3],
    batch: &[Example],
    rate: f32,
) {
    for Example { position, target } in batch {
        let sides = terms(StandardGrid, &Rules::STANDARD, position);
        let features = Features::of(position, &sides);
        let pass = ForwardPass::new(network, &features);
        let count = position.lead() * STONE + weighted_count(&sides, &FITTED);
        let score = count as f32 + pass.output() * STONE as f32;
        let error = expected_share(score.into()) as f32 - target;
        pass.propagate_back(error, gradient);
    }
    let layers = network.layers_mut().into_iter().zip(gradient.layers_mut());
    for (adam, (weights, slopes)) in adam.iter_mut().zip(layers) {
        adam.step(weights, slopes, rate);
    }
}

/// The board's symmetries make four examples of each.
fn random_image(Position { mover, waiter, quiet }: Position<u32>, rng: &mut Rng) -> Position<u32> {
    let image = StandardGrid::images(mover.board, waiter.board)[rng.usize(..4)];
    let mover = Side { board: (image >> 32) as u32, ..mover };
    let waiter = Side { board: image as u32, ..waiter };
    Position { mover, waiter, quiet }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::search::evaluation::network::correction;
    use crate::games::yote::search::evaluation::{Evaluation, Evaluator};
    use crate::games::yote::testing::ample;

    /// The mean squared error of the estimates that a search would make.
    fn error(network: Option<&Network>, examples: &[Example]) -> f64 {
        let mut evaluator =
            Evaluator::new(&Rules::STANDARD, Evaluation::Full, &FITTED).with_network(network, 64);
        let misses = examples.iter().map(|Example { position, target }| {
            expected_share(evaluator.estimate(StandardGrid, position).into()) - f64::from(*target)
        });
        misses.map(|miss| miss * miss).sum::<f64>() / examples.len() as f64
    }

    fn played(games: u32, threads: usize) -> NetworkTrainer {
        let mut trainer = NetworkTrainer::new(1);
        trainer.play(games, 100, &ample().with_threads(threads)).unwrap();
        trainer
    }

    #[test]
    fn a_fresh_network_learns_the_examples_better_than_the_count_knows_them() {
        let mut trainer =
            NetworkTrainer { examples: played(20, 1).examples, ..NetworkTrainer::afresh(2) };
        trainer.fit(60);
        let network = Network::from_bytes(&trainer.file());
        let examples = trainer.examples.make_contiguous();
        assert!(error(Some(&network), examples) < 0.5 * error(None, examples));
    }

    #[test]
    fn the_network_in_use_predicts_new_games_better_than_the_count() {
        let examples = Vec::from(played(100, 1).examples);
        assert!(error(Some(&TRAINED), &examples) < 0.7 * error(None, &examples));
    }

    #[test]
    fn play_and_training_agree_on_each_correction() {
        let trainer = played(10, 1);
        for Example { position, .. } in &trainer.examples {
            let sides = terms(StandardGrid, &Rules::STANDARD, position);
            let features = Features::of(position, &sides);
            let exact = ForwardPass::new(&trainer.network, &features).output() * STONE as f32;
            let fixed = correction(&TRAINED, &features);
            assert!((fixed as f32 - exact).abs() < 3.0, "{fixed} against {exact}");
        }
    }

    #[test]
    fn a_seed_gives_the_same_network_with_any_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let mut trainer = played(6, threads);
            trainer.fit(2);
            trainer.file()
        });
        assert!(one == three);
    }
}
