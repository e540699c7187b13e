//! The puzzle as it is printed: a line for each row, with the clues round the edge.

mod columns;
mod extent;
mod fleet;
mod line;
mod read;
mod slips;
mod write;

pub(super) use extent::starts;
pub(super) use fleet::is_fleet;
pub(super) use read::read;
pub(super) use slips::{complaint, is_like_a_row};
pub(super) use write::write;
