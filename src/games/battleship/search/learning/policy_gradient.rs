//! Training the network that rates shots, by the actor-critic form of policy gradient: it draws its
//! shots by their chances, and those that the `critic` finds good become likelier.

use fastrand::Rng;

use super::critic::{Critic, Outcome, judge};
use super::practice::{MeanShots, hunt, in_bouts};
use crate::games::battleship::rules::{Preset, Rules, Ship};
use crate::games::battleship::search::habits::{Habit, suspected};
use crate::games::battleship::search::policy::{
    CELL_FEATURES, Perceptron, Policy, Rated, Survey, drawn_from,
};
use crate::search::{Adam, Budget, Stopped};

const GAMES_IN_A_BATCH: usize = 128;
/// The critic learns alone at first. Until it can tell luck, the policy would only drift.
const WARM_UP_BATCHES: usize = 60;
/// Each of these three falls with the pace.
const POLICY_RATE: f32 = 0.003;
const CRITIC_RATE: f32 = 0.004;
/// In misses for each unit of entropy. Without it the policy settles early on a poor pattern.
const ENTROPY_BONUS: f32 = 0.01;
/// The share of the bouts in which the hider has one of the suspected habits.
const WITH_A_HABIT: f64 = 0.3;

type PolicyGradient = Perceptron<CELL_FEATURES, 1>;

/// Plays classic games, and starts from random weights.
pub(crate) struct HunterTrainer {
    policy: Policy,
    critic: Critic,
    policy_steps: Adam,
    critic_steps: Adam,
    batches: usize,
    rng: Rng,
}

/// What some games have to teach.
struct Lesson {
    policy: PolicyGradient,
    critic: Critic,
    /// Of those against random fleets, each less its luck.
    shots: Vec<f64>,
}

impl Lesson {
    fn blank() -> Self {
        Self { policy: Perceptron::blank(), critic: Critic::blank(), shots: Vec::new() }
    }
}

impl HunterTrainer {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let adam = |weights| Adam::new(weights, 0.0, f32::MAX);
        Self {
            policy: Policy(Perceptron::random(&mut rng)),
            critic: Critic::random(&mut rng),
            policy_steps: adam(PolicyGradient::WEIGHTS),
            critic_steps: adam(Critic::WEIGHTS),
            batches: 0,
            rng,
        }
    }

    /// The contents of `policy/network.bin`.
    pub fn file(&self) -> Vec<u8> {
        self.policy.0.to_bytes()
    }

    /// Gives the shots that random fleets took. `pace` falls from 1 to 0 over the rounds.
    pub fn round(
        &mut self,
        games: usize,
        pace: f64,
        budget: &Budget,
    ) -> Result<MeanShots, Stopped> {
        let pace = pace as f32;
        let mut shots = MeanShots::default();
        for _ in 0..games.div_ceil(GAMES_IN_A_BATCH) {
            let mut sum = Lesson::blank();
            for lesson in self.play_batch(pace, budget)? {
                sum.policy.add(&lesson.policy);
                sum.critic.add(&lesson.critic);
                if !lesson.shots.is_empty() {
                    shots.add_bout(lesson.shots.into_iter());
                }
            }
            self.batches += 1;
            let critic = self.critic.weights_mut();
            self.critic_steps.step(critic, sum.critic.weights_mut(), CRITIC_RATE * pace);
            if self.batches > WARM_UP_BATCHES {
                let policy = self.policy.0.weights_mut();
                self.policy_steps.step(policy, sum.policy.weights_mut(), POLICY_RATE * pace);
            }
        }
        Ok(shots)
    }

    fn play_batch(&mut self, pace: f32, budget: &Budget) -> Result<Vec<Lesson>, Stopped> {
        let rules = Preset::Classic.rules();
        let habits = suspected(&rules);
        let habit_of = |rng: &mut Rng| match rng.f64() < WITH_A_HABIT {
            true => habits[rng.usize(1..habits.len())].0,
            false => Habit::NONE,
        };
        let mut rng = self.rng.fork();
        in_bouts(&rules, GAMES_IN_A_BATCH, &mut rng, budget, habit_of, |habit, layouts, rng| {
            let mut lesson = Lesson::blank();
            for ships in layouts {
                let shots = self.learn_from_game(&rules, habit, &ships, pace, rng, &mut lesson);
                lesson.shots.extend((*habit == Habit::NONE).then_some(shots));
            }
            lesson
        })
    }

    /// Gives the game's shots, less its luck.
    fn learn_from_game(
        &self,
        rules: &Rules,
        habit: &Habit,
        ships: &[Ship],
        pace: f32,
        rng: &mut Rng,
        lesson: &mut Lesson,
    ) -> f64 {
        let mut choices = Vec::new();
        let mut outcomes = Vec::new();
        let shots = hunt(rules, habit, ships, rng, |history, chances, rng| {
            let survey = Survey::new(history, chances);
            let rated = self.policy.rate(&survey);
            let chosen = drawn_from(&rated, rng)?;
            let cell = rated[chosen].candidate.cell;
            outcomes.push(Outcome::of(&survey, history, ships, cell));
            choices.push((rated, chosen));
            Some(cell)
        });

        let judgement = judge(&self.critic, &outcomes, &mut lesson.critic);
        for ((rated, chosen), excess) in choices.iter().zip(judgement.excess) {
            self.add_slopes(rated, *chosen, excess, ENTROPY_BONUS * pace, &mut lesson.policy);
        }
        shots as f64 - f64::from(judgement.luck)
    }

    /// REINFORCE: the loss is the excess misses times the chosen shot's log chance, less the bonus.
    fn add_slopes(
        &self,
        all: &[Rated],
        chosen: usize,
        excess: f32,
        bonus: f32,
        gradient: &mut PolicyGradient,
    ) {
        let log_chance = |rated: &Rated| rated.chance.max(1e-9).ln();
        let entropy: f32 = all.iter().map(|rated| -rated.chance * log_chance(rated)).sum();
        for (index, rated) in all.iter().enumerate() {
            let of_log_chance = f32::from(index == chosen) - rated.chance;
            // Most candidates had no real chance, and teach too little to be worth the time.
            if of_log_chance.abs() > 0.003 {
                let of_entropy = -rated.chance * (log_chance(rated) + entropy);
                let slope = excess * of_log_chance - bonus * of_entropy;
                self.policy.0.backward(&rated.candidate.features, &rated.hidden, [slope], gradient);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_seed_gives_the_same_network_with_any_number_of_threads() {
        let [one, three] = [1, 3].map(|threads| {
            let mut trainer = HunterTrainer { batches: WARM_UP_BATCHES, ..HunterTrainer::new(1) };
            trainer.round(1, 1.0, &Budget::new(Duration::MAX).with_threads(threads)).unwrap();
            trainer.file()
        });
        assert!(one == three && one != HunterTrainer::new(1).file());
    }
}
