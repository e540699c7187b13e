//! The board, the fleet and the puzzle, and what makes a grid a solution.

mod axis;
mod check;
mod contradiction;
mod fleet;
mod grid;
mod hint;
mod lines;
mod numbering;
mod position;
mod puzzle;
mod setup;
mod shape;
mod ship;
mod solution;
mod variants;

pub use axis::Axis;
pub(crate) use axis::ByAxis;
pub use check::Violation;
pub(crate) use check::{violations, violations_of_drawn};
pub(crate) use contradiction::plain_contradiction;
pub(crate) use fleet::{
    MAX_SHIPS, STANDARD_FLEET, auto_fleet, check_fleet, fleet_for, fleet_too_big, standard_fleet,
};
pub(crate) use grid::Grid;
pub use hint::Hint;
pub(crate) use hint::MAX_HINTS;
pub(crate) use lines::{Lines, MAX_SIDE, beside, bits, flanks, run_cover, run_starts, span};
pub(crate) use numbering::Numbering;
pub use position::Position;
pub use puzzle::Puzzle;
pub(crate) use setup::Setup;
pub use shape::Shape;
pub use ship::Ship;
pub use solution::Solution;
pub(crate) use variants::{MAX_WEIGHT, Number, Variants};
