//! The engine's limits and choices.

use crate::games::yote::rules::Move;
use crate::games::yote::search::evaluation::network::{Network, TRAINED};
use crate::games::yote::search::evaluation::{Evaluation, FITTED, Weights};

pub(crate) const MAX_DEPTH: u8 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings<'a> {
    pub evaluation: Evaluation,
    pub depth: u8,
    pub nodes: u64,
    /// How many moves to rank; at least 1.
    pub top: usize,
    /// Scores this move, as if there were no other.
    pub only: Option<Move>,
    pub table_megabytes: usize,
    pub weights: &'a Weights,
    pub network: Option<&'a Network>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::Full,
            depth: MAX_DEPTH,
            nodes: u64::MAX,
            top: 1,
            only: None,
            table_megabytes: 64,
            weights: &FITTED,
            network: Some(&TRAINED),
        }
    }
}
