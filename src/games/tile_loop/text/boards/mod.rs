//! Puzzles as text.
//!
//! A bare grid does not say where it ends, so finding a board (`extent`) is kept apart from reading
//! it (`plain`, `sixteen`, `brackets`).

mod brackets;
mod endings;
mod extent;
mod grammar;
mod limit;
mod plain;
mod rows;
mod sixteen;
#[cfg(test)]
mod tests;
mod tile_set;
mod tiles;
mod writing;

pub(crate) use grammar::Boards;
