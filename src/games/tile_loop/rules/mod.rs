//! Boards, moves and puzzles, and what makes a solution right.

mod axis;
mod board;
mod moves;
mod puzzle;
mod sequence;
mod shape;
mod violation;

pub use axis::Axis;
pub(crate) use board::{Board, Grid};
pub use moves::Move;
pub use puzzle::Puzzle;
pub(crate) use puzzle::{Misfit, misfit};
pub(crate) use sequence::{append, inverse};
pub(crate) use shape::{Point, Shape, gap};
pub use violation::{Violation, verify};
