//! The text formats of puzzles, of moves, and of solving programs' output.

mod boards;
mod moves;
mod notation;
mod shift;
mod submission;

pub(crate) use boards::Boards;
pub(crate) use notation::Notation;
pub(crate) use submission::{Claim, Submission};
