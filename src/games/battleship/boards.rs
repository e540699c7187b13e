//! Checking a game that is given as its boards.

use super::rules::{Cell, Cells, Game, Mark, Shot};
use crate::input::{Fault, Size};

/// A board as it was drawn.
#[derive(Default)]
struct Picture {
    ships: Cells,
    struck: Cells,
}

/// Plays the strikes that the boards show, up to the first board that is wrong.
pub(super) fn replay(game: &mut Game, boards: &[Vec<String>]) -> Result<(), Fault> {
    if boards.is_empty() {
        return Err(Fault::new("wrong-first-board", "there is no first board", "/boards"));
    }
    for (index, rows) in boards.iter().enumerate() {
        let at = format!("/boards/{index}");
        let fault = |code, what: &str| Err(Fault::new(code, format!("board {index} {what}"), &at));
        let size = game.rules.size();
        let Some(Picture { ships, struck }) = read(size, rows) else {
            return fault("malformed-board", &format!("is not {size} of the marks . # x o"));
        };
        if let Some(cell) = ((ships - game.ship_cells) | (game.ship_cells - ships)).nth(0) {
            return fault("wrong-ships", &format!("differs from the ships at {cell}"));
        }
        if let Some(cell) = (game.struck - struck).nth(0) {
            return fault("strike-undone", &format!("has lost the strike at {cell}"));
        }
        match (struck - game.struck).iter().collect::<Vec<_>>()[..] {
            [] if index == 0 || game.is_over() => {}
            [] => return fault("idle-before-end", "repeats before the game is over"),
            _ if index == 0 => return fault("wrong-first-board", "has strikes, but is the first"),
            [cell] => game.play(Shot::at(cell), &at)?,
            _ => return fault("many-strikes", "adds more than one strike"),
        }
    }
    Ok(())
}

fn read(size: Size, rows: &[String]) -> Option<Picture> {
    if rows.len() != size.height || rows.iter().any(|row| row.len() != size.width) {
        return None;
    }
    let mut picture = Picture::default();
    for (row, letters) in rows.iter().enumerate() {
        for (column, letter) in letters.chars().enumerate() {
            let Mark { ship, struck } = Mark::read(letter)?;
            if ship {
                picture.ships.insert(Cell::new(row, column));
            }
            if struck {
                picture.struck.insert(Cell::new(row, column));
            }
        }
    }
    Some(picture)
}
