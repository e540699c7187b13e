//! The data of a puzzle on janko.at: `key value` lines, and blocks that each have a heading.

mod problem;
mod read;

pub(super) use problem::CELLS;
pub(super) use read::{read, starts};
