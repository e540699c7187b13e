//! Drawing a puzzle as a grid.

use super::line::{CELLS, HIDDEN};
use crate::games::bimaru::rules::{Axis, MAX_SIDE, Puzzle};
use crate::games::bimaru::text::run_length::hints_by_cell;

/// With the fleet and the column clues above, and the row clues to the left.
pub(in crate::games::bimaru::text) fn write(puzzle: &Puzzle) -> Option<String> {
    puzzle.fleet().first().filter(|longest| **longest <= MAX_SIDE)?;
    let [rows, columns] = Axis::BOTH.map(|axis| {
        let spell = |clue: &Option<usize>| clue.map_or(HIDDEN.into(), |clue| clue.to_string());
        puzzle.clues(axis).iter().map(spell).collect::<Vec<String>>()
    });
    let widest = |clues: &[String]| clues.iter().map(String::len).max().unwrap_or_default();
    let margin = widest(&rows);
    let width = widest(&columns);

    let fleet: String = puzzle.fleet().iter().map(|length| format!(" {length}")).collect();
    let heading: String = columns.iter().map(|clue| format!(" {clue:>width$}")).collect();
    let mut text = format!("Fleet:{fleet}\n{:margin$}{heading}\n", "");
    for (clue, cells) in rows.iter().zip(hints_by_cell(puzzle).chunks(puzzle.width())) {
        text += &format!("{clue:>margin$}");
        for cell in cells {
            text += &format!(" {:>width$}", CELLS.letter(*cell)?);
        }
        text.push('\n');
    }
    Some(text)
}
