//! Sets of states, and turns played on whole sets at once.
//!
//! A set of states is a map from where the penguins stand to a multi-valued decision diagram of
//! their kits and points. The transition relation is partitioned: a turn is played on the whole
//! set, one phase and one penguin at a time, forwards or backwards.

mod diagram;
mod event;
mod level;
mod packing;
mod parcel;
mod phases;
mod pipeline;
mod reversal;
mod saturation;
mod shard;
mod sieve;
mod space;
mod steps;
#[cfg(test)]
mod tests;

pub(super) use pipeline::Pipeline;
pub(super) use saturation::Saturation;
pub(super) use space::{Space, States};
pub(super) use steps::{Criterion, Half, Step, TurnKind};
