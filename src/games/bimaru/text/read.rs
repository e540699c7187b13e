//! Telling the formats apart. That comes before any letter is read, since their letters clash.

use std::str::FromStr;

use super::{
    boats, classic, csplib, grid, janko, minizinc, prolog, puzzlekit, puzzlink, pzprv3, toronto,
};
use crate::games::bimaru::rules::{MAX_SIDE, Puzzle, Setup};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Reader, only, read_all};

/// Whether a format starts at a line, given the lines after it.
type Starts = fn(&Line, &Lines) -> bool;

/// The first that claims a line reads it, so those with keywords come before those of bare numbers.
const FORMATS: [(Starts, Reader<Setup>); 11] = [
    (puzzlink::starts, puzzlink::read),
    (boats::starts, boats::read),
    (csplib::starts, |lines, notes| csplib::read(lines, notes, starts_puzzle)),
    (classic::starts, classic::read),
    (prolog::starts, prolog::read),
    (minizinc::starts, minizinc::read),
    (pzprv3::starts, pzprv3::read),
    (janko::starts, |lines, notes| janko::read(lines, notes, starts_puzzle)),
    (puzzlekit::starts, puzzlekit::read),
    (grid::starts, grid::read),
    (toronto::starts, toronto::read),
];

/// Two formats ignore lines up to the next puzzle, which may be in any format.
fn starts_puzzle(first: &Line, lines: &Lines) -> bool {
    Formats::recognise(first, lines).is_some()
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
        let other = || "is not a Bimaru puzzle, nor its start; a comment starts with #".into();
        let why = grid::complaint(line).unwrap_or_else(other);
        line.fault(format!("{} {why}", quoted(line.text)))
    }

    /// As in Prolog and MiniZinc.
    fn is_comment(line: &Line) -> bool {
        line.first_word().starts_with('%')
    }
}

/// As a line of clues, a hint or a fleet is, even when its keyword is mistyped.
fn is_mostly_values(line: &Line) -> bool {
    const FEWEST: usize = 3;
    const MOST_WORDS: usize = 2 * MAX_SIDE;
    let is_small = |word: &str| word.parse::<u8>().is_ok();
    let is_value = |word: &str| {
        let is_ships = |(count, length)| is_small(count) && is_small(length);
        let is_letter = word.len() == 1 && word.starts_with(char::is_alphabetic);
        is_letter || is_small(word) || word.split_once('x').is_some_and(is_ships)
    };
    let is_size = |words: &&[&str]| matches!(words, [height, "x" | "X", width] if is_small(height) && is_small(width));

    let words: Vec<&str> = line.words().take(MOST_WORDS).collect();
    let in_sizes = 3 * words.windows(3).filter(is_size).count();
    let values = words.iter().filter(|word| is_value(word)).count().saturating_sub(in_sizes);
    values >= FEWEST && 2 * values > words.len()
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
