//! The text formats of puzzles, of moves, and of solving programs' output.

mod boards;
mod moves;
mod submission;

pub(crate) use moves::Notation;
pub(crate) use submission::{Claim, Submission};
