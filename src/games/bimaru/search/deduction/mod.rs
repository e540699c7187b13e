//! A solver that reasons as a person does, one named rule at a time. It takes only plain puzzles.

mod difficulty;
mod fleet_rules;
mod grade;
mod grounds;
mod local_rules;
mod marks;
mod reason;
mod rule;
mod sentences;
mod sheet;
mod solver;
mod step;
mod trial;

pub use difficulty::Difficulty;
pub use grade::Grade;
pub use grounds::Grounds;
pub use rule::Rule;
pub(super) use sheet::Sheet;
pub(super) use solver::{direct_deduction, worked};
pub use step::Step;
pub(super) use trial::Trial;
