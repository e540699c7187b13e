//! The odds as a caller reads them: cell by cell.

use std::fmt::{self, Display};

use fastrand::Rng;

use super::tallied::Tallied;
use crate::games::battleship::rules::{Cell, History};
use crate::games::battleship::search::effort::Effort;
use crate::games::battleship::search::exact::Method;
use crate::games::battleship::search::importance_sampling::SamplingError;
use crate::search::{Budget, Stopped};

/// A number of layouts. It prints as a whole number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Layouts {
    /// Counted.
    Exactly(u128),
    /// Estimated by sampling.
    About(f64),
}

impl Layouts {
    /// The number, rounded if it is too long for a float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exactly(count) => count as f64,
            Self::About(estimate) => estimate,
        }
    }
}

impl Display for Layouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::About(estimate) => write!(f, "{estimate:.0}"),
        }
    }
}

/// How many layouts fit the shots, and how many of them have a ship on each cell.
#[derive(Clone, Debug)]
pub struct Odds {
    layouts: Layouts,
    /// By the cell's index.
    cover: Vec<Layouts>,
    error: Option<SamplingError>,
    method: Method,
    stopped: Option<Stopped>,
}

impl Odds {
    /// The layouts that fit. Exactly 0 is a proof that the shots contradict each other.
    pub fn layouts(&self) -> Layouts {
        self.layouts
    }

    /// Those of them that have a ship on the cell: none, if it is off the board.
    pub fn cover(&self, cell: Cell) -> Layouts {
        self.cover[cell.index()]
    }

    /// The chance of a ship on the cell, from 0 to 1. It is 0 if no layout fits.
    pub fn probability(&self, cell: Cell) -> f64 {
        let all = self.layouts.to_f64().max(f64::MIN_POSITIVE);
        (self.cover(cell).to_f64() / all).min(1.0)
    }

    /// How far the numbers may be off, or `None` if they are exact.
    pub fn sampling_error(&self) -> Option<SamplingError> {
        self.error
    }

    /// The method that gave the numbers.
    pub fn method(&self) -> Method {
        self.method
    }

    /// For an estimate, why the budget cut the exact count or the sampling short, if it did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn of(tallied: &Tallied) -> Self {
        let method = tallied.method();
        match tallied {
            Tallied::Exact(tally, _) => Self {
                layouts: Layouts::Exactly(tally.layouts),
                cover: tally.cover().into_iter().map(Layouts::Exactly).collect(),
                error: None,
                method,
                stopped: None,
            },
            Tallied::Sampled { tally, error, stopped } => Self {
                layouts: Layouts::About(tally.layouts),
                cover: tally.cover().into_iter().map(Layouts::About).collect(),
                error: Some(*error),
                method,
                stopped: *stopped,
            },
        }
    }
}

/// Counts the layouts that fit the shots: exactly if the budget allows, and otherwise from samples
/// that `seed` draws.
///
/// # Errors
///
/// If the exact count is out of reach and no sample is a layout, as with a tightly packed fleet.
/// The exact count has fixed caps on its tables, and passing those is [`Stopped::Memory`] too.
pub fn odds(history: &History, seed: u64, budget: &Budget) -> Result<Odds, Stopped> {
    let tallied = Tallied::of(history, Effort::FULL, &mut Rng::with_seed(seed), budget)?;
    Ok(Odds::of(&tallied))
}
