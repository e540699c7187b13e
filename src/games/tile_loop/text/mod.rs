//! The text formats of boards and of moves.

mod boards;
mod moves;

pub(super) use boards::{read_puzzle, write_puzzle};
pub(super) use moves::{Claim, Notation, read_move, read_output};
