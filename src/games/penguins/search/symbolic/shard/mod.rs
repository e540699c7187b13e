//! One thread's part of every set of states, with a diagram of its own.

mod algebra;
mod mail;
mod stepping;
mod store;

pub(super) use store::{Register, Shard};
