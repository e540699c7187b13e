//! A cell as it is written: `B7`, or a row and a column.

use std::fmt::{self, Display};

use crate::games::battleship::rules::{Letters, Notation, Place};
use crate::input::text::{whole_number, words};

/// A letter and a number, each counted from 0. Which of them is the row is not yet known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellName {
    letter: u8,
    number: u8,
}

impl CellName {
    pub fn read(text: &str) -> Option<Self> {
        let mut words = words(text);
        match (WrittenCell::take(&mut words)?, words.next()) {
            (WrittenCell::Name(name), None) => Some(name),
            _ => None,
        }
    }

    pub fn place(self, letters: Letters) -> Place {
        let (row, column) = letters.order(self.letter.into(), self.number.into());
        Place { row, column, notation: Notation::Letters(letters) }
    }
}

impl Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place(Letters::Rows).fmt(f)
    }
}

/// It may be off any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrittenCell {
    Numbers { row: i32, column: i32 },
    Name(CellName),
}

impl WrittenCell {
    /// Takes two numbers from 0 or, as on the boxed game, a letter and a number from 1.
    pub fn take<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut words = words.map(without_punctuation);
        let first = words.next()?;
        let Some(rest) = first.strip_prefix(|c: char| c.is_ascii_alphabetic()) else {
            let row = whole_number(first)?;
            return Some(Self::Numbers { row, column: whole_number(words.next()?)? });
        };
        let letter = first.as_bytes()[0].to_ascii_lowercase() - b'a';
        let number =
            if rest.is_empty() { words.next()? } else { rest.strip_prefix('-').unwrap_or(rest) };
        Some(Self::Name(CellName { letter, number: whole_number::<u8>(number)?.checked_sub(1)? }))
    }
}

pub(super) fn without_punctuation(word: &str) -> &str {
    word.trim_matches(['(', ')', '[', ']', ':'])
}

/// A cell that a player types. Two numbers are refused: beside labels that count from 1, they
/// would strike the wrong cell.
pub(crate) fn read_typed_cell(text: &str, letters: Letters) -> Option<Place> {
    CellName::read(text).map(|name| name.place(letters))
}
