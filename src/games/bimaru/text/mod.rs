//! Puzzles in other programs' formats, and answers drawn as letters.

mod alphabet;
mod boats;
mod classic;
mod csplib;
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
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod toronto;
mod values;
mod write;

pub use drawing::verify;
pub(crate) use drawing::{Rows, cell_letter, claims_unsolvable, draw, rows_of, verify_rows};
pub(crate) use read::Formats;
pub use write::Format;
