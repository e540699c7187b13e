//! A puzzle as a formula in DIMACS, so that any SAT solver can check what our searches prove.
//!
//! It restates the rules, and shares no reasoning with those searches.

mod clauses;
mod encoding;
mod formula;

pub(crate) use formula::Formula;
pub use formula::dimacs;
