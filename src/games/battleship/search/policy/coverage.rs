//! What a shot adds to the shots that are likely to follow it.
//!
//! Hunting is a set cover problem: the shots must meet every placement. A cell is worth little if
//! other good shots would test the same placements anyway. Mean-field iteration finds a soft plan,
//! in which each cell is struck with a chance that rises with what it alone would test.

use multiversion::multiversion;

use crate::games::battleship::rules::{Direction, MAX_SIDE};
use crate::games::battleship::search::tally::Tally;

/// The cells of ten rows, by their indexes.
pub(super) const LANES: usize = 10 * MAX_SIDE;
/// With room past the end for the longest ship, so that shifts need no checks.
const PADDED: usize = LANES + 4 * MAX_SIDE;
const ROUNDS: usize = 10;

pub(super) type Plane = [f32; LANES];

/// The chances of the hidden ships of one length, by direction and start.
pub(super) struct Starts {
    length: usize,
    chances: [Plane; 2],
}

impl Starts {
    pub fn of(hidden: &Tally<f64>, length: usize) -> Self {
        let mut chances = [[0.0; LANES]; 2];
        for (ship, chance) in hidden.ships.iter().filter(|(ship, _)| ship.length == length) {
            chances[ship.direction as usize][ship.start.index()] = *chance as f32;
        }
        Self { length, chances }
    }

    /// One over the chance that two draws are the same: the placements that are left, in effect.
    pub fn room(&self, ships: f32) -> f32 {
        let squares: f32 = self.chances.as_flattened().iter().map(|chance| chance * chance).sum();
        ships * ships / squares.max(f32::MIN_POSITIVE)
    }
}

/// When a cell joins the plan.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    /// As a share of the best cell's worth before there is any plan.
    pub worth: f32,
    pub steepness: f32,
}

/// Each cell's worth after the first round and after the last, for ships that each have a weight.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn marginal_worth(ships: &[(&Starts, f32)], threshold: Threshold) -> [Plane; 2] {
    let mut spared = [1.0; PADDED];
    let mut worth = untested(ships, &spared);
    let scale = 1.0 / worth.iter().copied().fold(1e-9, f32::max);
    let mut first = worth;
    for round in 0..ROUNDS {
        for (spared, worth) in spared.iter_mut().zip(worth) {
            // A sigmoid that needs no exponential and never reaches 0. Half a step damps swings.
            let excess = threshold.steepness * (worth * scale - threshold.worth);
            let wanted = 0.5 - 0.49 * excess / (1.0 + excess * excess).sqrt();
            *spared = (*spared + wanted) / 2.0;
        }
        worth = untested(ships, &spared);
        if round == 0 {
            first = worth;
        }
    }
    [first, worth].map(|plane| plane.map(|worth| worth * scale))
}

/// For each cell, the weight of the placements on it that no other planned shot would test.
#[inline(always)]
fn untested(ships: &[(&Starts, f32)], spared: &[f32; PADDED]) -> Plane {
    let mut sums = [0.0; PADDED];
    for &(starts, weight) in ships {
        for direction in Direction::BOTH {
            let shifts = (0..starts.length).map(|nth| nth * direction.step());
            let mut left = starts.chances[direction as usize];
            for shift in shifts.clone() {
                let spared = &spared[shift..shift + LANES];
                left.iter_mut().zip(spared).for_each(|(left, spared)| *left *= spared);
            }
            for shift in shifts {
                let sums = &mut sums[shift..shift + LANES];
                sums.iter_mut().zip(&left).for_each(|(sum, left)| *sum += weight * left);
            }
        }
    }
    std::array::from_fn(|index| sums[index] / spared[index])
}
