//! What the games' searches share: limits on time and memory, seeds and SAT.

mod budget;
mod memory;
pub(crate) mod sat;
mod seed;

pub use budget::Budget;
pub(crate) use budget::{Meter, Stopped};
pub(crate) use memory::{MEGABYTE, MemoryPool, Reservation};
pub(crate) use seed::Seed;
