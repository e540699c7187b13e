//! What the games' searches share: limits on time and memory, threads, tables, seeds, SAT,
//! gradient descent, and counting fleets.

mod adam;
pub(crate) mod broken_profile;
mod budget;
mod freeing;
mod gave_up;
mod high_water;
mod memory;
mod resources;
pub(crate) mod sat;
mod seed;
mod stopped;
mod table_recipe;
mod tables;
mod threads;

pub(crate) use adam::Adam;
pub use budget::Budget;
pub(crate) use budget::Meter;
pub(crate) use freeing::free_in_background;
pub(crate) use gave_up::GaveUp;
pub(crate) use high_water::HighWater;
pub(crate) use memory::{MEGABYTE, Reservation};
pub(crate) use resources::{Resources, cores};
pub(crate) use seed::Seed;
pub use stopped::Stopped;
pub(crate) use table_recipe::{BuildProgress, TableRecipe};
pub use tables::Tables;
pub(crate) use tables::{Table, TableKind, Unusable};
pub(crate) use threads::{on_each_thread, share_out, with_helpers};
