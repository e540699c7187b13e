//! Solving, counting, advising and generating.
//!
//! `solve`, `count`, `advice` and `generator` are the ways in. The `portfolio` lets four complete
//! searches take turns: `packed`, `depth_first` with and without its `lagrangian` guide, and
//! `cdcl`. On large boards a `local_search` joins them. All start from `propagation`. `deduction`
//! reasons as a person does, to hint and grade.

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
mod lagrangian;
mod local_search;
mod options;
mod packed;
mod portfolio;
mod propagation;
mod solve;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Step, advise};
pub(crate) use count::count_with_progress;
pub use count::{Count, count};
pub use deduction::{Difficulty, Rule};
pub use generator::{Generated, NoSuchPuzzle, Recipe, generate};
pub use options::{Method, SolveOptions};
pub(crate) use solve::find_one;
pub use solve::{Solutions, solve, solve_with};
