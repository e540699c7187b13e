//! Boards, moves and puzzles.

mod board;
mod moves;
mod puzzle;
mod shape;

pub(super) use board::{Board, Grid};
pub(super) use moves::{Move, append, inverse, simplified};
pub(super) use puzzle::{Puzzle, Setup, misfit};
pub(super) use shape::{Axis, Point, Shape, gap};
