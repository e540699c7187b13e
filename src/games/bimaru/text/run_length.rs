//! The run-length encoding of cells that Boats and puzz.link share.

use crate::games::bimaru::rules::{Puzzle, Shape};

/// Writes values, with each gap as letters: `one` skips 1, and so on up to `z`.
pub(super) fn with_skips(values: impl IntoIterator<Item = Option<String>>, one: u8) -> String {
    let mut text = String::new();
    let mut in_gap = false;
    for value in values {
        match (&value, text.bytes().last()) {
            (Some(value), _) => text += value,
            (None, Some(letter @ ..b'z')) if in_gap => {
                text.pop();
                text.push(char::from(letter + 1));
            }
            (None, _) => text.push(char::from(one)),
        }
        in_gap = value.is_none();
    }
    text
}

/// The hint of each cell, in reading order.
pub(super) fn hints_by_cell(puzzle: &Puzzle) -> Vec<Option<Shape>> {
    let size = puzzle.size();
    let mut cells = vec![None; size.height * size.width];
    for hint in puzzle.hints() {
        cells[hint.row * size.width + hint.column] = Some(hint.shape);
    }
    cells
}
