//! The shot that leaves the fewest misses on average, by branch and bound over sets of layouts.

mod endgame;
mod layout_set;
mod symmetry;

pub(super) use endgame::{BestShot, MOST_LAYOUTS, solve};
