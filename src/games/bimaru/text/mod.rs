//! Puzzles in other programs' formats, answers drawn as letters, and pictures to print.

mod alphabet;
mod boats;
mod book;
mod classic;
mod csplib;
mod dimacs;
mod drawing;
mod grid;
mod janko;
mod label;
mod minizinc;
mod pieces;
mod prolog;
mod puzzlekit;
mod puzzlink;
mod pzprv3;
mod read;
mod run_length;
mod svg;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod toronto;
mod values;
mod write;

pub(crate) use book::{BookPuzzle, book};
pub(crate) use dimacs::Formula;
pub use dimacs::dimacs;
pub use drawing::verify;
pub(crate) use drawing::{
    Rows, cell_letter, claims_unsolvable, draw, read_grid, rows_of, verify_rows,
};
pub(crate) use read::Formats;
pub use write::Format;
