//! The text formats: telling them apart, and what their readers share.

mod boats;
mod classic;
mod csplib;
mod minizinc;
mod puzzlink;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::MAX_SIDE;
use super::puzzle::{MAX_SHIPS, Puzzle, Setup};
use crate::input::Invalid;
use crate::input::text::{self, quoted};
use crate::operation::Fields;

/// Reads any of the formats into a request's `puzzle`.
pub(super) fn read_fields(text: &str) -> Result<Fields, Invalid> {
    let setup = serde_json::to_value(read(text)?).expect("a puzzle is plain data");
    Ok(Fields::from_iter([("puzzle".to_owned(), setup)]))
}

/// Each reader gives `None` for a text that is not in its format.
pub(super) fn read(text: &str) -> Result<Setup, Invalid> {
    let readers = [csplib::read, classic::read, minizinc::read, puzzlink::read, boats::read];
    readers.iter().find_map(|read| read(text)).unwrap_or_else(|| {
        let detail = "this is not a Bimaru puzzle as classic text (ROW …), a CSPLib board, \
                      MiniZinc data, a Boats ID or a puzz.link URL";
        Err(Invalid::text(text::lines(text).next().map_or(1, |line| line.number), detail))
    })
}

/// The puzzle in other programs' formats; `null` where a format cannot hold it.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = BimaruExports)]
pub(super) struct Exports {
    pub classic: Option<String>,
    pub boats: Option<String>,
    pub puzzlink: Option<String>,
}

impl Exports {
    pub fn of(puzzle: &Puzzle) -> Self {
        // These two draw each cell once.
        let one_hint_a_cell = puzzle
            .hints()
            .windows(2)
            .all(|two| (two[0].row, two[0].column) != (two[1].row, two[1].column));
        Self {
            classic: classic::write(puzzle),
            boats: boats::write(puzzle).filter(|_| one_hint_a_cell),
            puzzlink: puzzlink::write(puzzle).filter(|_| one_hint_a_cell),
        }
    }
}

fn number(word: &str, line: usize) -> Result<usize, Invalid> {
    word.trim().parse().map_err(|_| {
        Invalid::text(line, format!("expected a number from 0 up, not {}", quoted(word)))
    })
}

/// `-` is a clue that is not given.
fn clue(word: &str, line: usize) -> Result<Option<usize>, Invalid> {
    if word.trim() == "-" { Ok(None) } else { number(word, line).map(Some) }
}

fn side(word: &str, line: usize) -> Result<usize, Invalid> {
    match number(word, line)? {
        side @ 1..=MAX_SIDE => Ok(side),
        side => Err(Invalid::text(line, format!("a side is from 1 to {MAX_SIDE}, not {side}"))),
    }
}

/// From the number of ships of each length, starting at length 1.
fn fleet_from_counts(counts: &[usize], line: usize) -> Result<Vec<usize>, Invalid> {
    let ships =
        counts.iter().zip(1..).flat_map(|(&count, length)| std::iter::repeat_n(length, count));
    let fleet: Vec<usize> = ships.take(MAX_SHIPS + 1).collect();
    if fleet.len() > MAX_SHIPS {
        return Err(Invalid::text(line, format!("a fleet may have up to {MAX_SHIPS} ships")));
    }
    Ok(fleet)
}

/// Writes values, with each gap as letters: `one` skips 1, and so on up to `z`.
fn with_skips(values: impl IntoIterator<Item = Option<String>>, one: u8) -> String {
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
fn hints_by_cell(puzzle: &Puzzle) -> Vec<Option<super::grid::Shape>> {
    let size = puzzle.size();
    let mut cells = vec![None; size.height * size.width];
    for hint in puzzle.hints() {
        cells[hint.row * size.width + hint.column] = Some(hint.cell);
    }
    cells
}

#[cfg(test)]
mod tests;
