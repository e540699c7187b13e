//! When a depth-first search asks the relaxation, and with what settings.

use super::multipliers::{Multipliers, Options};
use crate::games::bimaru::rules::Ship;
use crate::games::bimaru::search::propagation::{Dead, State};

/// A level asks the relaxation while its wrong choices cost more nodes than this.
const COSTLY_MISTAKE: u64 = 800;

/// Subgradient steps below the root, where the multipliers are nearly right already.
const ROUNDS: usize = 10;

/// How a guided search chooses. No one setting suits every board, so attempts differ.
#[derive(Clone, Copy)]
struct Tuning {
    root_rounds: usize,
    /// A ship's share counts times its length to this power, which puts long ships first.
    length_power: i32,
}

const TUNINGS: [Tuning; 5] = [
    Tuning { root_rounds: 80, length_power: 3 },
    Tuning { root_rounds: 30, length_power: 5 },
    Tuning { root_rounds: 200, length_power: 2 },
    Tuning { root_rounds: 10, length_power: 4 },
    Tuning { root_rounds: 120, length_power: 6 },
];

/// After the first attempt, each share is raised by a random part of up to this much.
const NOISE: f32 = 0.5;

/// Chooses by the relaxation near the root, where it is worth its cost.
pub(crate) struct Guide {
    /// By level, each refined from the one above.
    multipliers: Vec<Multipliers>,
    /// By level, a running mean of the work that a wrong choice has cost.
    mistakes: Vec<Option<u64>>,
    options: Options,
    rng: fastrand::Rng,
    noise: f32,
    tuning: Tuning,
}

impl Guide {
    /// Each `attempt` takes another way.
    pub fn new(root: &State, attempt: u64) -> Self {
        Self {
            multipliers: vec![Multipliers::default()],
            mistakes: vec![None; root.levels()],
            options: Options::default(),
            rng: fastrand::Rng::with_seed(attempt),
            noise: if attempt == 0 { 0.0 } else { NOISE },
            tuning: TUNINGS[attempt as usize % TUNINGS.len()],
        }
    }

    /// The memory that the guide of a search from `root` can come to.
    pub fn most_bytes(root: &State) -> usize {
        let options: usize = root.classes.iter().map(|class| class.options).sum();
        root.levels() * size_of::<Multipliers>() + options * size_of::<(Ship, f64)>()
    }

    /// `None` leaves the choice to the quick way, at this level and all below it.
    pub fn choose(&mut self, state: &State, level: usize) -> Option<Result<Ship, Dead>> {
        self.multipliers.truncate(level + 1);
        if self.mistakes[level].is_some_and(|cost| cost < COSTLY_MISTAKE) {
            return None;
        }
        let multipliers = self.multipliers.get_mut(level)?;
        // Only the first visit to the root starts from nothing.
        let rounds = if level == 0 {
            std::mem::replace(&mut self.tuning.root_rounds, ROUNDS)
        } else {
            ROUNDS
        };
        let favour = |ship: Ship| {
            let for_length = (ship.length as f32).powi(self.tuning.length_power);
            for_length * (1.0 + self.noise * self.rng.f32())
        };
        let choice = multipliers.choose(state, rounds, &mut self.options, favour);
        self.multipliers.push(self.multipliers[level].clone());
        Some(choice)
    }

    /// Notes the work that was spent under a choice at `level` before it was taken back.
    #[inline]
    pub fn record_mistake(&mut self, level: usize, cost: u64) {
        let mean = &mut self.mistakes[level];
        *mean = Some(mean.map_or(cost, |mean| (4 * mean + cost) / 5));
    }
}
