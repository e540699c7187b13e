//! Counting a fleet's layouts by broken-profile dynamic programming: "the sweep".
//!
//! The board is decided cell by cell, so the edge between what is decided and what is not has a
//! step in it. All that the rest needs to know is how far ships reach past that edge, which ships
//! are used, and how much of each quota. Part-filled boards that agree on those are counted
//! together.

mod estimate;
mod limits;
mod packing;
mod plan;
mod profile;
mod row;
mod runs;
mod sweep;

pub(crate) use estimate::estimated_bytes;
pub(crate) use packing::{Packing, Piece, Quota};
pub(crate) use sweep::{count, count_by_piece};
