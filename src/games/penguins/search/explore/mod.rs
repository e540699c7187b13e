//! Symbolic reachability: counting the reachable states exactly, a turn at a time.
//!
//! A set of states is a map from where the penguins stand to a multi-valued decision diagram of
//! their kits and points. The transition relation is partitioned: a turn is played on the whole
//! set, one phase and one penguin at a time.

mod census;
mod diagram;
mod event;
mod explorer;
mod given;
mod level;
mod packing;
mod parcel;
mod phases;
mod shard;

pub use census::Census;
pub use explorer::explore;
pub(crate) use explorer::explore_reporting;
