//! Static evaluation: the lead in stones, and a weighted count of what each side has.

mod evaluator;
mod terms;
mod weights;

pub use evaluator::Evaluation;
pub(super) use evaluator::Evaluator;
pub(super) use terms::{ROLES, TERMS, Terms, terms};
pub(super) use weights::{FITTED, WEIGHT_SCALE, Weights};
