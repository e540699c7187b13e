//! A book of puzzles as one HTML file, ready to print on A4 or Letter.

mod cover;
mod pages;
mod puzzles;

pub(crate) use pages::book;
pub(crate) use puzzles::BookPuzzle;
