//! Static evaluation: the lead in stones, a weighted count of what each side has, and a network's
//! correction to that count.

mod cache;
mod dense_layer;
mod evaluator;
mod features;
pub(super) mod network;
mod terms;
mod weights;

pub use evaluator::Evaluation;
pub(super) use evaluator::{Evaluator, weighted_count};
pub(super) use features::Features;
pub(super) use terms::{ROLES, TERMS, Terms, terms};
pub(super) use weights::{FITTED, WEIGHT_SCALE, Weights};
