//! Planning as satisfiability: "can this board be solved in at most T moves?" as a formula.

mod formula;
mod solver;

pub(crate) use formula::Formula;
pub use formula::dimacs;
pub(super) use solver::solve;
