//! The `minimax` player: a selective alpha-beta search, and an exhaustive one that follows it.
//!
//! `iterative_deepening` runs the root and `principal_variation` the nodes below it, leaving out
//! what `pruning` says to, down to the leaves of `quiescence`. `exhaustive` then finds the exact
//! length of a forced result, and `swindle` chooses among known draws. All of them work on one
//! `searcher`.

mod exhaustive;
mod iterative_deepening;
mod move_ordering;
mod node;
mod principal_variation;
mod pruning;
mod quiescence;
mod searcher;
mod settings;
mod swindle;
#[cfg(test)]
mod tests;
mod transposition_table;

pub(super) use iterative_deepening::analyse;
pub(crate) use settings::MAX_DEPTH;
pub(super) use settings::Settings;
