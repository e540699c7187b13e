//! Checking claims about every game, and counting the states.

mod check;
mod explore;
mod formula;
mod successors;
mod symbolic;
#[cfg(test)]
mod testing;

pub use check::{Counterexample, Finding, check, check_claim};
pub(super) use check::{Effort, Method, Question, check_reporting};
pub use explore::{Census, explore, explore_total};
pub(super) use explore::{Extent, explore_reporting};
