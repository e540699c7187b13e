//! Telling the formats apart.

use std::str::FromStr;

use super::{boats, classic, csplib, minizinc, puzzlink};
use crate::games::bimaru::rules::{Puzzle, Setup};
use crate::input::{Invalid, text};

/// Reads a puzzle in any of the formats, without checking its limits.
pub(crate) fn read_setup(text: &str) -> Result<Setup, Invalid> {
    // Each reader gives `None` for a text that is not in its format.
    let readers = [csplib::read, classic::read, minizinc::read, puzzlink::read, boats::read];
    readers.iter().find_map(|read| read(text)).unwrap_or_else(|| {
        let detail = "this is not a Bimaru puzzle as classic text (ROW …), a CSPLib board, \
                      MiniZinc data, a Boats ID or a puzz.link URL";
        Err(Invalid::text(text::lines(text).next().map_or(1, |line| line.number), detail))
    })
}

/// Reads classic text, a CSPLib board, MiniZinc data, a Boats ID or a puzz.link URL.
impl FromStr for Puzzle {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::from_setup(read_setup(text)?)
    }
}
