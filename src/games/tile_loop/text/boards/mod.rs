//! Puzzles as text.
//!
//! A bare grid does not say where it ends, so finding a board (`window`, `spans`, `extent`) is kept
//! apart from reading it (`plain`, `sixteen`, `brackets`).

mod brackets;
mod extent;
mod grammar;
mod likeness;
mod limit;
mod plain;
mod sixteen;
mod spans;
#[cfg(test)]
mod tests;
mod tile_set;
mod tiles;
mod window;
mod writing;

pub(crate) use grammar::Boards;
