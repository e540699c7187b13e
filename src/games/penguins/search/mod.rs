//! Checking claims about every game, and counting the states.

mod check;
mod explore;
mod successors;

pub use check::{Counterexample, Finding, check};
pub(super) use check::{Effort, Method, check_reporting};
pub(super) use explore::explore_reporting;
pub use explore::{Census, explore};
