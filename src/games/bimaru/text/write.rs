//! Writing a puzzle as text.

use std::fmt::{self, Display};

use super::{boats, classic, puzzlink};
use crate::games::bimaru::rules::Puzzle;

/// A text format that puzzles can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `ROW`, `COLUMN` and `HINT` lines. It needs the standard fleet and every clue.
    Classic,
    /// A game ID of the puzzle program Boats.
    Boats,
    /// A puzz.link URL. It needs one of that site's two usual fleets.
    Puzzlink,
}

impl Puzzle {
    /// The puzzle as text that parses back to it, or `None` if the format cannot hold it.
    pub fn export(&self, format: Format) -> Option<String> {
        match format {
            Format::Classic => classic::write(self),
            // The others draw each cell once.
            _ if has_two_hints_on_a_cell(self) => None,
            Format::Boats => boats::write(self),
            Format::Puzzlink => puzzlink::write(self),
        }
    }
}

fn has_two_hints_on_a_cell(puzzle: &Puzzle) -> bool {
    puzzle.hints().windows(2).any(|pair| pair[0].cell() == pair[1].cell())
}

/// Writes a format that can hold the puzzle, so that the text parses back. The rare puzzle that
/// fits none, such as one with no ships, is only described. To choose the format, use
/// [`Puzzle::export`].
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.export(Format::Classic).or_else(|| self.export(Format::Boats)) {
            Some(text) => f.write_str(text.trim_end()),
            None => write!(f, "a {} puzzle that no text format can hold", self.size()),
        }
    }
}
