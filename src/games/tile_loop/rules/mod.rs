//! Boards, moves and puzzles, and what makes a solution right.

mod axis;
mod board;
mod flaw;
mod moves;
mod puzzle;
mod sequence;
mod shape;

pub use axis::Axis;
pub(crate) use board::{Board, Grid};
pub use flaw::Flaw;
pub use moves::Move;
pub use puzzle::Puzzle;
pub(crate) use puzzle::{Misfit, misfit};
pub(crate) use sequence::{append, inverse, simplified};
pub(crate) use shape::{Point, Shape, gap};
