//! Working towards the equilibrium of hiding and hunting, by multiplicative weights.
//!
//! The hunter always knows the hider's present habit, and answers it as well as it can. The hider
//! then makes more of whatever went with long games. A trait that is overdone gets looked for, and
//! stops paying, so the factors settle where no trait is better than another.

use fastrand::Rng;

use super::practice::{MeanShots, hunt, in_bouts};
use crate::games::battleship::rules::{Rules, Ship};
use crate::games::battleship::search::habits::{Habit, careful};
use crate::games::battleship::search::player::best_guess;
use crate::games::battleship::search::policy::best_of;
use crate::search::{Budget, Stopped};

/// A factor's logarithm moves by this much for each shot that its games are longer than the mean.
/// The factors overlap, so twice as much makes them swing.
const FIRST_RATE: f64 = 0.1;
/// A trait counts as seen in this many more games of the mean length, so that a rare one moves less.
const DOUBT: f64 = 30.0;

pub(crate) struct HiderTrainer {
    rules: Rules,
    habit: Habit,
    rng: Rng,
}

impl HiderTrainer {
    /// Starts from the habit in use. The rules are a preset's.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { habit: careful(&rules), rules, rng: Rng::with_seed(seed) }
    }

    pub fn habit(&self) -> Habit {
        self.habit
    }

    /// Gives what the habit cost the hunter before it was changed. `pace` falls from 1 to 0 over
    /// the rounds, so that their noise dies down.
    pub fn round(
        &mut self,
        games: usize,
        pace: f64,
        budget: &Budget,
    ) -> Result<MeanShots, Stopped> {
        let Self { rules, habit, rng } = self;
        let play = |habit: &Habit, layouts: Vec<Vec<Ship>>, rng: &mut Rng| -> Vec<_> {
            let game = |ships: Vec<Ship>| {
                let shots = hunt(rules, habit, &ships, rng, |history, chances, rng| {
                    best_guess(history, chances, best_of, rng)
                });
                (shots as f64, Habit::factors_in(&ships, rules.size()))
            };
            layouts.into_iter().map(game).collect()
        };
        let bouts = in_bouts(rules, games, rng, budget, |_| *habit, play)?;

        let mut shots = MeanShots::default();
        bouts.iter().for_each(|bout| shots.add_bout(bout.iter().map(|game| game.0)));
        let mean = shots.mean();
        habit.multiply(std::array::from_fn(|factor| {
            let mut seen = DOUBT;
            let mut gained = 0.0;
            for (shots, counts) in bouts.iter().flatten() {
                seen += counts[factor];
                gained += counts[factor] * (shots - mean);
            }
            (FIRST_RATE * pace * gained / seen).exp()
        }));
        Ok(shots)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::games::battleship::testing::rules;

    #[test]
    fn a_hider_with_a_bad_habit_learns_to_last_longer() {
        let mut trainer = HiderTrainer::new(rules(6, 6, &[2]), 1);
        trainer.habit = Habit::NONE;
        let corner_of_a_two_ship = 9;
        let mut by = [1.0; Habit::FACTORS];
        by[corner_of_a_two_ship] = 100.0;
        trainer.habit.multiply(by);

        let budget = Budget::new(Duration::MAX);
        let mut round = || trainer.round(160, 1.0, &budget).unwrap().mean();
        let means: Vec<f64> = (0..15).map(|_| round()).collect();
        assert!(means[14] > means[0] + 3.0, "{means:?}");
    }
}
