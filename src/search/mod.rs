//! What the games' searches share: limits on time and memory, seeds and SAT.

mod budget;
mod freeing;
mod high_water;
mod memory;
mod resources;
pub(crate) mod sat;
mod seed;
mod stopped;

pub use budget::Budget;
pub(crate) use budget::Meter;
pub(crate) use freeing::free_in_background;
pub(crate) use high_water::HighWater;
pub(crate) use memory::{MEGABYTE, Reservation};
pub(crate) use resources::{Resources, cores};
pub(crate) use seed::Seed;
pub use stopped::Stopped;
