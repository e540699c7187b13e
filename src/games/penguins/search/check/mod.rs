//! Model checking: a proof by induction or by search, or a shortest game that settles a claim.

mod bidirectional;
mod checker;
mod exhaustion;
mod finding;
mod induction;
mod lasso;
mod side;
mod target;
#[cfg(test)]
mod tests;

pub(crate) use checker::{Effort, Method};
pub use finding::{Counterexample, Finding, check, check_claim};
pub(crate) use finding::{Question, check_reporting};
