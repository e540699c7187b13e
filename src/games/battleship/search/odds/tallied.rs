//! Counting exactly where that is within reach, and sampling where it is not.

use fastrand::Rng;

use crate::games::battleship::rules::{Cell, History};
use crate::games::battleship::search::backtracking::{self, Anything};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::exact::{self, Method};
use crate::games::battleship::search::importance_sampling::{self, SamplingError};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;
use crate::search::{Budget, Stopped};

/// The part of the time that goes to exact counting, so that some is left for sampling.
const EXACT_SHARE: f64 = 0.8;

/// How many layouts fit the shots, and how many of them have each placement.
#[derive(Debug)]
pub(crate) enum Tallied {
    Exact(Tally<u128>, Method),
    Sampled {
        tally: Tally<f64>,
        error: SamplingError,
        /// Why the sampling, or else the exact count, was cut short.
        stopped: Option<Stopped>,
    },
}

impl Tallied {
    /// An error means that no sample reached a layout, and that it was not shown that none fits.
    pub fn of(
        history: &History,
        effort: Effort,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut position = Position::new(history);
        let settled = position.settle();
        let exact_budget = budget.slice(budget.remaining().mul_f64(EXACT_SHARE));
        let gave_up = match exact::count(&position, effort, &exact_budget) {
            Ok((tally, method)) => return Ok(Self::Exact(tally.with_settled(&settled), method)),
            Err(gave_up) => gave_up,
        };
        if let Some(estimate) =
            importance_sampling::estimate(&position, effort.samples, rng, budget)
        {
            return Ok(Self::Sampled {
                tally: estimate.tally.with_settled(&settled),
                error: estimate.error,
                stopped: estimate.stopped.or(gave_up.stopped()),
            });
        }
        if backtracking::find(&position, &Anything, rng, budget)?.is_none() {
            return Ok(Self::Exact(Tally::default(), Method::Enumeration));
        }
        budget.check()?;
        // Layouts exist but are too rare to draw, so only the exact count could have answered. If
        // the budget did not end that, its own tables were too small.
        Err(gave_up.stopped().unwrap_or(Stopped::Memory))
    }

    pub fn method(&self) -> Method {
        match self {
            Self::Exact(_, method) => *method,
            Self::Sampled { .. } => Method::Sampling,
        }
    }

    pub fn stopped(&self) -> Option<Stopped> {
        match self {
            Self::Exact(..) => None,
            Self::Sampled { stopped, .. } => *stopped,
        }
    }

    pub fn exact_layouts(&self) -> Option<u128> {
        match self {
            Self::Exact(tally, _) => Some(tally.layouts),
            Self::Sampled { .. } => None,
        }
    }

    /// Of a ship on the cell, if there are any layouts.
    pub fn probability(&self, cell: Cell) -> Option<f64> {
        match self {
            Self::Exact(tally, _) if tally.layouts > 0 => {
                Some(tally.covering(cell) as f64 / tally.layouts as f64)
            }
            Self::Sampled { tally, .. } => Some((tally.covering(cell) / tally.layouts).min(1.0)),
            Self::Exact(..) => None,
        }
    }

    /// The tally as shares of all the layouts, if there are any.
    pub fn chances(&self) -> Option<Tally<f64>> {
        match self {
            Self::Exact(tally, _) if tally.layouts > 0 => {
                Some(tally.map(|layouts| layouts as f64 / tally.layouts as f64))
            }
            Self::Sampled { tally, .. } => Some(tally.map(|layouts| layouts / tally.layouts)),
            Self::Exact(..) => None,
        }
    }
}
