//! Writing a puzzle as text.

use std::fmt::{self, Display};

use serde::Deserialize;
use utoipa::ToSchema;

use super::{boats, classic, grid, puzzlink, svg};
use crate::games::bimaru::rules::Puzzle;

/// A text format that puzzles can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BimaruFormat)]
#[non_exhaustive]
pub enum Format {
    /// `ROW`, `COLUMN` and `HINT` lines. It needs the standard fleet and every clue.
    Classic,
    /// A game ID of the puzzle program Boats. It needs ships of up to length 9.
    Boats,
    /// A puzz.link URL.
    Puzzlink,
    /// The puzzle as it is printed, with its fleet on the first line.
    Grid,
    /// A picture of the puzzle and its fleet. It holds any puzzle, but is not read back.
    Svg,
}

impl Format {
    /// Unless one is asked for, a puzzle is written in the first of these that can hold it.
    pub(crate) const USUAL: [Self; 3] = [Self::Classic, Self::Boats, Self::Grid];

    /// What it needs of the fleet and the clues.
    pub(crate) fn needs(self) -> &'static str {
        match self {
            Self::Classic => "classic text needs the standard fleet and every clue",
            Self::Boats => "a Boats ID needs a fleet, with no ship longer than 9",
            Self::Puzzlink => "a puzz.link URL has no ship longer than 35",
            Self::Grid => "a grid needs a fleet, with no ship longer than 32",
            Self::Svg => "a picture holds any puzzle",
        }
    }
}

impl Puzzle {
    /// The puzzle as text, or `None` if the format cannot hold it. All but a picture parse back to
    /// it, and only a picture holds a variant.
    pub fn export(&self, format: Format) -> Option<String> {
        match format {
            Format::Svg => Some(svg::puzzle_picture(self)),
            _ if self.variants().first_in_use().is_some() => None,
            Format::Classic => classic::write(self),
            // The others draw each cell once.
            _ if has_two_hints_on_a_cell(self) => None,
            Format::Boats => boats::write(self),
            Format::Puzzlink => puzzlink::write(self),
            Format::Grid => grid::write(self),
        }
    }
}

fn has_two_hints_on_a_cell(puzzle: &Puzzle) -> bool {
    puzzle.hints().windows(2).any(|pair| pair[0].cell() == pair[1].cell())
}

/// Writes a format that can hold the puzzle, so that the text parses back. A puzzle that
/// fits none, such as a variant or one with no ships, is only described. To choose the format, use
/// [`Puzzle::export`].
impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Format::USUAL.into_iter().find_map(|format| self.export(format)) {
            Some(text) => f.write_str(text.trim_end()),
            None => write!(f, "a {} puzzle that no export can hold", self.size()),
        }
    }
}
