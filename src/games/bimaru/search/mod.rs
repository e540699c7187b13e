//! Solving, counting, advising, grading, repairing and generating.
//!
//! `solve`, `count`, `advice`, `grading`, `repair` and `generator` are the ways in. The `portfolio`
//! lets four complete searches take turns: `packed`, `depth_first` with and without its
//! `lagrangian` guide, and `cdcl`. On large boards a `local_search` joins them. A `sweep` counts in
//! bulk. All start from `propagation`. `deduction` reasons as a person does, to hint and grade.

mod advice;
mod branching;
mod cdcl;
mod count;
mod deduction;
mod depth_first;
mod explain;
mod found;
mod frontier;
mod generator;
mod grading;
mod lagrangian;
mod local_search;
mod options;
mod packed;
mod portfolio;
mod propagation;
mod repair;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;

pub use advice::{Advice, advise};
pub(crate) use count::count_with_progress;
pub use count::{Count, count};
pub use deduction::{Difficulty, Grade, Grounds, Rule, Step};
pub(crate) use explain::explain;
pub use generator::{Generated, NoSuchPuzzle, Recipe, generate};
pub(crate) use grading::examine;
pub use grading::{NoGrade, grade};
pub use options::{Method, SolveOptions};
pub use repair::{Repaired, repair};
pub(crate) use solve::find_one;
pub use solve::{Solutions, solve, solve_with};
