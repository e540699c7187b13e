//! The letters with which a format draws a board's cells.

use super::table::{check_width, read_rows};
use crate::games::bimaru::rules::{Hint, Shape};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Size};

/// Each letter in lower case, with the hint that it gives. `None` is a cell that is not known.
pub(super) struct Alphabet(pub &'static [(char, Option<Shape>)]);

impl Alphabet {
    pub fn has(&self, letter: char) -> bool {
        self.meaning(letter).is_some()
    }

    /// Whether a word is one cell.
    pub fn is_cell(&self, word: &str) -> bool {
        word.parse().is_ok_and(|letter| self.has(letter))
    }

    /// The first letter that means this.
    pub fn letter(&self, cell: Option<Shape>) -> Option<char> {
        self.0.iter().find(|(_, meaning)| *meaning == cell).map(|(letter, _)| *letter)
    }

    /// The hints of a board that has a line for each row. `heading` is the line above them.
    pub fn read_board(
        &self,
        rows: Lines,
        size: Size,
        heading: usize,
    ) -> Result<Vec<Hint>, Invalid> {
        let read_row = |line: &Line, row| {
            self.read_row(line.words().flat_map(str::chars), row, size.width, line)
        };
        Ok(read_rows(rows, size.height, heading, read_row)?.concat())
    }

    pub fn read_row(
        &self,
        letters: impl Iterator<Item = char>,
        row: usize,
        width: usize,
        line: &Line,
    ) -> Result<Vec<Hint>, Invalid> {
        let mut hints = Vec::new();
        let mut column = 0;
        for letter in letters {
            let cell = self.meaning(letter).ok_or_else(|| line.fault(self.complaint(letter)))?;
            if column < width {
                hints.extend(cell.map(|shape| Hint { row, column, shape }));
            }
            column += 1;
        }
        check_width(column, width, line)?;
        Ok(hints)
    }

    /// `None` if the letter is not a cell.
    pub fn meaning(&self, letter: char) -> Option<Option<Shape>> {
        let letter = letter.to_ascii_lowercase();
        self.0.iter().find(|(known, _)| *known == letter).map(|(_, meaning)| *meaning)
    }

    fn complaint(&self, letter: char) -> String {
        let known: String = self.0.iter().map(|(known, _)| format!(" {known}")).collect();
        format!("in this format a cell is one of{known}, not {}", quoted(&letter.to_string()))
    }
}
