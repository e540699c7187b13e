//! Telling a shot's merit from its luck.
//!
//! A game's length varies by nine shots, and a better shot saves hundredths of one. So a second
//! network learns the misses still to come, and how many each kind of hit saves. What happened at
//! a shot, less its chance, is zero on average whatever the choice. Weighted by those savings it
//! is a control variate: taking it away keeps the mean, and leaves a twelfth of the variance.

use crate::games::battleship::rules::{Cell, History, Ship, ship_on};
use crate::games::battleship::search::policy::{LENGTHS, Perceptron, STATE_FEATURES, Survey};

/// A new ship of each length, and another hit on a wounded one.
const EVENTS: usize = LENGTHS.len() + 1;
/// The misses that an output of 1 stands for.
const SCALE: f32 = 10.0;
/// Generalised advantage estimation's λ: how far later misses count, in place of their estimate.
const LAMBDA: f32 = 0.95;

/// Its outputs are the misses to come, and then the change that each event makes to them.
pub(super) type Critic = Perceptron<STATE_FEATURES, { 1 + EVENTS }>;

/// A shot that was not a sure hit.
pub(super) struct Outcome {
    state: [f32; STATE_FEATURES],
    is_miss: bool,
    /// For each event, 1 if it happened, less its chance.
    surprises: [f32; EVENTS],
}

impl Outcome {
    pub fn of(survey: &Survey, history: &History, ships: &[Ship], cell: Cell) -> Self {
        let (new_ship, wounded) = survey.chances_at(cell);
        let mut surprises: [f32; EVENTS] =
            std::array::from_fn(|event| -new_ship.get(event).copied().unwrap_or(wounded));
        let ship = ship_on(ships, cell);
        match ship {
            Some(ship) if ship.cells().meets(history.hits) => surprises[EVENTS - 1] += 1.0,
            Some(ship) => surprises[ship.length - LENGTHS[0]] += 1.0,
            None => {}
        }
        Self { state: survey.state(), is_miss: ship.is_none(), surprises }
    }
}

pub(super) struct Judgement {
    /// For each shot, the misses that followed it beyond those expected, luck aside.
    pub excess: Vec<f32>,
    /// The misses that the whole game owes to luck.
    pub luck: f32,
}

/// Judges a game from its end to its start, and adds the slopes of the critic's squared errors.
pub(super) fn judge(critic: &Critic, game: &[Outcome], gradient: &mut Critic) -> Judgement {
    let mut judgement = Judgement { excess: vec![0.0; game.len()], luck: 0.0 };
    let mut misses = 0.0;
    let mut smoothed = 0.0;
    let mut expected_next = 0.0;
    for (outcome, excess) in game.iter().zip(&mut judgement.excess).rev() {
        let (hidden, outputs) = critic.forward(&outcome.state);
        let [expected, changes @ ..] = outputs.map(|output| output * SCALE);
        let luck: f32 = changes.iter().zip(outcome.surprises).map(|(a, b)| a * b).sum();
        let cost = f32::from(outcome.is_miss) - luck;
        judgement.luck += luck;
        misses += cost;
        smoothed = cost + LAMBDA * smoothed + (1.0 - LAMBDA) * expected_next;
        expected_next = expected;
        *excess = smoothed - expected;

        let error = expected - misses;
        let mut slopes = [error; 1 + EVENTS];
        slopes[1..].iter_mut().zip(outcome.surprises).for_each(|(slope, by)| *slope *= by);
        critic.backward(&outcome.state, &hidden, slopes, gradient);
    }
    judgement
}
