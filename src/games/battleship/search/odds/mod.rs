//! How many layouts fit the shots, and where their ships lie.

mod by_cell;
#[cfg(test)]
mod knowledge_tests;
mod tallied;
#[cfg(test)]
mod tests;

pub use by_cell::{Layouts, Odds, odds};
pub(super) use tallied::Tallied;
