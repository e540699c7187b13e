//! Model checking: a proof by induction, or a counterexample found by search.

mod breadth_first;
mod checker;
mod finding;
mod induction;
mod lasso;
mod random_games;
#[cfg(test)]
mod tests;

pub(crate) use checker::{Effort, Method};
pub(crate) use finding::check_reporting;
pub use finding::{Counterexample, Finding, check};
