//! A row and a column as they are given, and the ways to write them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cell::Cell;
use crate::input::Size;

/// What the letter in a cell such as B7 names. The number, from 1, names the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipLetters)]
pub(crate) enum Letters {
    #[default]
    Rows,
    Columns,
}

impl Letters {
    /// Turns a row and a column into what the letter and the number count, and back again.
    pub fn order<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Rows => (first, second),
            Self::Columns => (second, first),
        }
    }
}

/// How cells are written for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    /// As `row 1, column 6`.
    #[default]
    Numbers,
    /// As `B7`.
    Letters(Letters),
}

impl Notation {
    pub fn row_label(self, row: usize) -> String {
        self.label(Letters::Rows, row)
    }

    pub fn column_label(self, column: usize) -> String {
        self.label(Letters::Columns, column)
    }

    fn label(self, edge: Letters, index: usize) -> String {
        match self {
            Self::Numbers => index.to_string(),
            Self::Letters(lettered) if lettered == edge => char::from(b'A' + index as u8).into(),
            Self::Letters(_) => (index + 1).to_string(),
        }
    }

    pub fn place(self, cell: Cell) -> Place {
        Place { row: cell.row() as i32, column: cell.column() as i32, notation: self }
    }
}

/// A row and a column from 0, which may be off any board. It prints in its reader's notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub row: i32,
    pub column: i32,
    pub notation: Notation,
}

impl Place {
    /// `None` off the board.
    pub fn on(self, size: Size) -> Option<Cell> {
        Cell::on(size, self.row, self.column)
    }

    /// `None` in numbers, and for a place that no letter reaches.
    fn name(self) -> Option<String> {
        let Notation::Letters(letters) = self.notation else { return None };
        let (letter, number) = letters.order(self.row, self.column);
        let letter = ('A'..='Z').nth(letter.try_into().ok()?)?;
        Some(format!("{letter}{}", u32::try_from(number).ok()? + 1))
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Notation::Numbers.place(cell)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(&name),
            None => write!(f, "row {}, column {}", self.row, self.column),
        }
    }
}
