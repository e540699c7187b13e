//! Making puzzles with one solution, of a given grade, with no needless hint.

mod generate;
mod hints;
mod layout;
mod recipe;

pub use generate::{Generated, NoSuchPuzzle, generate};
#[cfg(test)]
pub(super) use layout::Layout;
pub use recipe::Recipe;
