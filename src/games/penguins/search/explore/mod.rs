//! Symbolic reachability: counting the reachable states exactly.

mod census;
mod explorer;
#[cfg(test)]
mod tests;

pub use census::Census;
pub(crate) use explorer::{Extent, explore_reporting};
pub use explorer::{explore, explore_total};
