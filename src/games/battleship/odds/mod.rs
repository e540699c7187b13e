//! How many layouts fit the shots, and how many of them have each placement.

mod enumerate;
mod plan;
mod row;
mod runs;
mod sample;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod trio;

use fastrand::Rng;
pub(super) use sample::{SamplingError, draw};
use serde::{Deserialize, Serialize};
pub(super) use tally::Tally;
use utoipa::ToSchema;

use super::position::Position;
use super::rules::{Cell, History};
use super::search;
use crate::search::{Budget, MEGABYTE, Stopped};

/// Up to this much work, enumeration is quicker than any sweep.
const LITTLE_WORK: f64 = 250_000.0;
/// A sweep that needs so many bytes for each position of an enumeration takes about as long.
const BYTES_AS_QUICK: f64 = 50.0;
/// The part of the time that goes to exact counting, so that some is left for sampling.
const EXACT_SHARE: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipMethod)]
pub(super) enum Method {
    Enumeration,
    Sweep,
    Sampling,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Enumeration => "enumeration",
            Self::Sweep => "sweep",
            Self::Sampling => "sampling",
        }
    }
}

/// Limits on work, not time, so that a result does not depend on the machine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    positions: f64,
    sweep_bytes: usize,
    samples: u64,
}

impl Effort {
    /// A larger sweep could not be freed promptly when it is stopped.
    pub const FULL: Self = Self { positions: 1e9, sweep_bytes: 768 * MEGABYTE, samples: 1 << 20 };
    /// For a move, where a close estimate is as good as the truth.
    pub const QUICK: Self = Self { positions: 1e6, sweep_bytes: 16 * MEGABYTE, samples: 1 << 16 };
}

#[derive(Debug)]
pub(super) enum Odds {
    Exact(Tally<u128>, Method),
    Sampled(Tally<f64>, SamplingError),
    /// No layout was found, and none was ruled out.
    Unknown,
}

impl Odds {
    pub fn of(history: &History, effort: Effort, rng: &mut Rng, budget: &Budget) -> Self {
        let mut position = Position::new(history);
        let settled = position.settle();
        let exact_budget = budget.slice(budget.remaining().mul_f64(EXACT_SHARE));
        if let Ok((tally, method)) = count(&position, effort, &exact_budget) {
            return Self::Exact(tally.with_settled(&settled), method);
        }
        match sample::estimate(&position, effort.samples, rng, budget) {
            Some((tally, error)) => Self::Sampled(tally.with_settled(&settled), error),
            None if search::find(&position, &search::Anything, rng, budget) == Ok(None) => {
                Self::Exact(Tally::default(), Method::Enumeration)
            }
            None => Self::Unknown,
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Exact(_, method) => *method,
            Self::Sampled(..) | Self::Unknown => Method::Sampling,
        }
    }

    /// Of a ship on the cell, if there are any layouts.
    pub fn probability(&self, cell: Cell) -> Option<f64> {
        match self {
            Self::Exact(tally, _) if tally.layouts > 0 => {
                Some(tally.covering(cell) as f64 / tally.layouts as f64)
            }
            Self::Sampled(tally, _) => Some((tally.covering(cell) / tally.layouts).min(1.0)),
            Self::Exact(..) | Self::Unknown => None,
        }
    }

    /// The tally as shares of all the layouts, if there are any.
    pub fn chances(&self) -> Option<Tally<f64>> {
        match self {
            Self::Exact(tally, _) if tally.layouts > 0 => {
                Some(tally.map(|layouts| layouts as f64 / tally.layouts as f64))
            }
            Self::Sampled(tally, _) => Some(tally.map(|layouts| layouts / tally.layouts)),
            Self::Exact(..) | Self::Unknown => None,
        }
    }
}

/// The exact count, by whichever method suits the position.
pub(super) fn count(
    position: &Position,
    effort: Effort,
    budget: &Budget,
) -> Result<(Tally<u128>, Method), Stopped> {
    let work = enumerate::work(position);
    if work > LITTLE_WORK {
        if position.lacks_room() {
            return Ok((Tally::default(), Method::Enumeration));
        }
        // Where enumeration will do, a sweep is worth a try only while it is the quicker.
        let in_reach = work <= effort.positions.min(enumerate::reach(position, budget));
        let bytes = if in_reach { (work * BYTES_AS_QUICK) as usize } else { usize::MAX };
        let swept = sweep::count(position, budget, bytes.min(effort.sweep_bytes));
        if swept.is_ok() || !in_reach {
            return Ok((swept?, Method::Sweep));
        }
    }
    Ok((enumerate::count(position, budget)?, Method::Enumeration))
}
