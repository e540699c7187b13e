//! The puzzle as it is printed: a line for each row, with the clues round the edge.

mod columns;
mod extent;
mod fleet;
mod line;
mod read;
mod write;

pub(super) use extent::starts;
pub(super) use fleet::is_fleet;
pub(super) use line::{is_clues, is_like_a_row};
pub(super) use read::read;
pub(super) use write::write;
