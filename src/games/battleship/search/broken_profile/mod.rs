//! Exact counts for many ships, by broken-profile dynamic programming: "the sweep".
//!
//! The board is decided cell by cell, so the edge between what is decided and what is not has a
//! step in it. All that the rest needs to know is how far ships reach past that edge, and which
//! ships are used. Part-filled boards that agree on those are counted together.

mod limits;
mod plan;
mod row;
mod runs;
mod sweep;

pub(super) use sweep::count;
