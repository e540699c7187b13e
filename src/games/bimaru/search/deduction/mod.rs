//! A solver that reasons as a person does, one named rule at a time.

mod difficulty;
mod fleet_rules;
mod local_rules;
mod marks;
mod reason;
mod sheet;
mod solver;

pub use difficulty::Difficulty;
pub(super) use reason::Flaw;
pub use reason::Rule;
pub(super) use sheet::{Deduction, Sheet};
pub(super) use solver::{grade, refuting, simplest_deduction, worked};
