//! A board drawn as letters, one string a row: `.` water, `#` ship, `x` hit and `o` miss.

use crate::games::battleship::rules::{Cell, Cells, Game, by_rows};
use crate::input::Size;

/// How a cell is drawn on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mark {
    ship: bool,
    struck: bool,
}

impl Mark {
    const LETTERS: [char; 4] = ['.', '#', 'o', 'x'];

    fn read(letter: char) -> Option<Self> {
        let index = Self::LETTERS.iter().position(|&known| known == letter)?;
        Some(Self { ship: index % 2 == 1, struck: index >= 2 })
    }

    fn letter(self) -> char {
        Self::LETTERS[usize::from(self.ship) + 2 * usize::from(self.struck)]
    }
}

/// A board as it was drawn.
#[derive(Default)]
pub(super) struct Picture {
    pub ships: Cells,
    pub struck: Cells,
}

pub(crate) fn draw(game: &Game) -> Vec<String> {
    let mark =
        |cell| Mark { ship: game.ship_cells.contains(cell), struck: game.struck.contains(cell) };
    by_rows(game.rules.size(), |cell| mark(cell).letter())
}

/// `None` if the size is wrong or a letter is unknown.
pub(super) fn read(size: Size, rows: &[String]) -> Option<Picture> {
    if rows.len() != size.height || rows.iter().any(|row| row.len() != size.width) {
        return None;
    }
    let mut picture = Picture::default();
    for (row, letters) in rows.iter().enumerate() {
        for (column, letter) in letters.chars().enumerate() {
            let Mark { ship, struck } = Mark::read(letter)?;
            if ship {
                picture.ships.insert(Cell::at(row, column));
            }
            if struck {
                picture.struck.insert(Cell::at(row, column));
            }
        }
    }
    Some(picture)
}
