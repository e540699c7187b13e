//! Estimates beyond exact reach, by sequential importance sampling.
//!
//! A draw places ship after ship at random, and weighs one over the chance of the layout that it
//! made, or nothing if it gets stuck. The mean weight is an unbiased estimate of a count.

use fastrand::Rng;
use multiversion::multiversion;

use super::position::Position;
use super::tally::{Counters, Tally};
use crate::games::battleship::rules::{Cell, Ship};
use crate::search::{Budget, Stopped};

/// Draws between looks at the clock. So many are made even on a spent budget.
const BATCH: u64 = 32;
/// How much likelier a placement is drawn for each hit that it explains.
const PER_HIT: f64 = 5.0;

/// The standard errors of an estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SamplingError {
    /// The number of draws.
    pub samples: u64,
    /// Of the number of layouts, as a fraction of it.
    pub layouts: f64,
    /// Of a cell's probability, at the cell where this error is greatest.
    pub probability: f64,
}

pub(super) struct Estimate {
    pub tally: Tally<f64>,
    pub error: SamplingError,
    /// Why there are fewer samples than were asked for.
    pub stopped: Option<Stopped>,
}

/// Adds a random layout's ships to `ships`, and gives its weight.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(crate) fn draw(position: &Position, rng: &mut Rng, ships: &mut Vec<Ship>) -> Option<f64> {
    let mut position = position.clone();
    let mut weight = 1.0;
    while !position.is_complete() {
        let (ship, factor) = match position.tightest_hit() {
            Some(hit) => draw_on_hit(&position, hit, rng)?,
            None => {
                let longest = position.squadrons[0];
                let room = longest.room();
                // Ships of one length can be drawn in any order.
                (longest.nth(rng.usize(..room.max(1)))?, room as f64 / longest.ships as f64)
            }
        };
        position.place(ship);
        ships.push(ship);
        weight *= factor;
    }
    Some(weight)
}

/// A ship on `hit`, drawn by weighted reservoir sampling, and one over its chance.
fn draw_on_hit(position: &Position, hit: Cell, rng: &mut Rng) -> Option<(Ship, f64)> {
    let mut total = 0.0;
    let mut chosen = None;
    for squadron in &position.squadrons {
        let share = squadron.ships as f64 / squadron.room() as f64;
        for ship in squadron.covering(hit).placements() {
            let appeal = share * PER_HIT.powi((ship.cells() & position.hits).len() as i32);
            total += appeal;
            if rng.f64() * total <= appeal {
                chosen = Some((ship, appeal));
            }
        }
    }
    chosen.map(|(ship, appeal)| (ship, total / appeal))
}

/// `None` if no draw reached a layout.
pub(super) fn estimate(
    position: &Position,
    most_samples: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Estimate> {
    let mut weights = Counters::new(position);
    let mut squares = Counters::new(position);
    let mut samples = 0;
    let mut total = 0.0;
    let mut total_squares = 0.0;
    let mut ships = Vec::new();
    let stopped = loop {
        for _ in 0..BATCH {
            ships.clear();
            let Some(weight) = draw(position, rng, &mut ships) else { continue };
            total += weight;
            total_squares += weight * weight;
            for &ship in &ships {
                weights.add(ship, weight);
                squares.add(ship, weight * weight);
            }
        }
        samples += BATCH;
        budget.report(samples, || None::<()>);
        if samples >= most_samples {
            break None;
        }
        if let Err(stopped) = budget.check() {
            break Some(stopped);
        }
    };
    (total > 0.0).then(|| {
        let sums = weights.tally(position, total);
        let error = errors(&sums, &squares.tally(position, total_squares), samples);
        Estimate { tally: sums.map(|sum| sum / samples as f64), error, stopped }
    })
}

/// From the sums of the weights and of their squares. A probability is a ratio of two means, so
/// its error is the delta method's.
fn errors(sums: &Tally<f64>, squares: &Tally<f64>, samples: u64) -> SamplingError {
    let root = |variance: f64| variance.max(0.0).sqrt();
    let of_cell = |(sum, square): (f64, f64)| {
        let chance = sum / sums.layouts;
        root(square * (1.0 - 2.0 * chance) + chance * chance * squares.layouts) / sums.layouts
    };
    SamplingError {
        samples,
        layouts: root(squares.layouts / sums.layouts.powi(2) - 1.0 / samples as f64),
        probability: sums.cover().into_iter().zip(squares.cover()).map(of_cell).fold(0.0, f64::max),
    }
}
