//! Telling the formats apart. That comes before any letter is read, since their letters clash.

use std::str::FromStr;

use super::{
    boats, classic, csplib, grid, janko, minizinc, prolog, puzzlekit, puzzlink, pzprv3, toronto,
};
use crate::games::bimaru::rules::{Puzzle, Setup};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Notes, Reader, only, read_all};

/// Whether a format starts at a line, given the lines after it.
type Starts = fn(&Line, &Lines) -> bool;

/// The first that claims a line reads it, so those with keywords come before those of bare numbers.
const FORMATS: [(Starts, Reader<Setup>); 11] = [
    (puzzlink::starts, puzzlink::read),
    (boats::starts, boats::read),
    (csplib::starts, read_csplib),
    (classic::starts, classic::read),
    (prolog::starts, prolog::read),
    (minizinc::starts, minizinc::read),
    (pzprv3::starts, pzprv3::read),
    (janko::starts, janko::read),
    (puzzlekit::starts, puzzlekit::read),
    (grid::starts, grid::read),
    (toronto::starts, toronto::read),
];

fn read_csplib(lines: &mut Lines, notes: &mut Notes) -> Result<Setup, Invalid> {
    csplib::read(lines, notes, |first, lines| Formats::recognise(first, lines).is_some())
}

/// All of Bimaru's formats. What they read has not been checked against a puzzle's limits.
pub(crate) struct Formats;

impl Grammar for Formats {
    type Item = Setup;
    const NOUN: &'static str = "puzzle";

    fn recognise(first: &Line, lines: &Lines) -> Option<Reader<Setup>> {
        let mut rest = lines.clone();
        rest.next_raw();
        if first.is_empty() {
            // Only a grid can start with what looks like a comment.
            return grid::starts(first, &rest).then_some(grid::read);
        }
        FORMATS.iter().find(|(starts, _)| starts(first, &rest)).map(|(_, read)| *read)
    }

    fn is_like_data(line: &Line) -> bool {
        grid::is_like_a_row(line) || grid::is_fleet(line) || is_mostly_values(line)
    }

    fn complaint(line: &Line) -> Invalid {
        let found = quoted(line.text);
        line.fault(if grid::is_fleet(line) {
            format!("{found} has no grid under it, and no other format takes such a line")
        } else if grid::is_clues(line) {
            format!("{found} looks like a grid's column clues, but no row with a clue follows it")
        } else if grid::is_like_a_row(line) {
            format!("{found} looks like a grid's row, but needs its clue, or ?, at one end")
        } else if let Some(word) = slip_among_clues(line) {
            format!("{found} looks like clues, but {} is no number", quoted(word))
        } else {
            format!("{found} is not a Bimaru puzzle, nor its start; a comment starts with #")
        })
    }

    /// As in Prolog and MiniZinc.
    fn is_comment(line: &Line) -> bool {
        line.first_word().starts_with('%')
    }
}

/// The one word of a line that is no number, unless it starts the line as a keyword would.
fn slip_among_clues<'a>(line: &Line<'a>) -> Option<&'a str> {
    let mut slips = line.words().filter(|word| *word != "?" && word.parse::<u8>().is_err());
    let slip = slips.next().filter(|_| slips.next().is_none() && is_mostly_values(line))?;
    Some(slip)
        .filter(|slip| !(line.text.starts_with(slip) && slip.starts_with(char::is_alphabetic)))
}

/// As a line of clues, a hint or a fleet is, even when its keyword is mistyped.
fn is_mostly_values(line: &Line) -> bool {
    const FEWEST: usize = 3;
    let is_small = |word: &str| word.parse::<u8>().is_ok();
    let is_value = |word: &&str| {
        let is_ships = |(count, length)| is_small(count) && is_small(length);
        // An `x` is more often part of a size.
        let is_letter =
            word.parse().is_ok_and(|c: char| c.is_ascii_alphabetic() && !"xX".contains(c));
        is_letter || is_small(word) || word.split_once('x').is_some_and(is_ships)
    };
    let values = line.words().filter(is_value).count();
    values >= FEWEST && 2 * values > line.words().count()
}

/// Reads a text that holds one puzzle, in any of the formats that `docs/bimaru.md` lists. A title
/// above it is skipped.
impl FromStr for Puzzle {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let (setup, _) = only(read_all::<Formats>(text))?;
        Self::from_setup(setup)
    }
}
