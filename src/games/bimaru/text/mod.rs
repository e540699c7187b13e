//! Puzzles in other programs' formats, and answers drawn as letters.

mod boats;
mod classic;
mod csplib;
mod drawing;
mod minizinc;
mod puzzlink;
mod read;
mod run_length;
#[cfg(test)]
mod tests;
mod values;
mod write;

pub use drawing::verify;
pub(crate) use drawing::{Rows, draw, rows_of, verify_rows};
pub(crate) use read::read_setup;
pub use write::Format;
