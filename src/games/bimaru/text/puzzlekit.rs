//! puzzlekit: the height, the width and the fleet; the column clues; the row clues; the cells.

use super::janko::CELLS;
use super::values::{clue, clues_for, fleet_from_counts, needed, number, side};
use crate::games::bimaru::rules::Setup;
use crate::input::text::{Line, Lines, whole_number};
use crate::input::{Invalid, Notes, Size};

fn is_number(word: &str) -> bool {
    whole_number::<usize>(word).is_some()
}

/// Mostly cells, so that a row with a slip in it is still one.
fn is_row(line: &Line) -> bool {
    let cells = line.words().filter(|word| CELLS.is_cell(word)).count();
    2 * cells >= line.words().count()
}

/// A grid starts with a line of numbers too, but has only one in each of its rows.
pub(super) fn starts(first: &Line, rest: &Lines) -> bool {
    if !first.words().all(is_number) || first.words().count() < 3 {
        return false;
    }
    let mut rest = rest.clone();
    let Some(columns) = rest.next() else { return false };
    let is_clues = columns.words().all(|word| clue(word, columns.number).is_ok());
    let has_no_clue = |line: Line| is_row(&line) && !line.words().any(is_number);
    columns.words().filter(|word| is_number(word)).count() > 1
        || (is_clues && rest.nth(1).is_some_and(has_no_clue))
}

pub(super) fn read(lines: &mut Lines, _: &mut Notes) -> Result<Setup, Invalid> {
    let header = lines.next().expect("it was recognised");
    let columns = lines.next();
    let rows = lines.next();
    let cells = lines.block(is_row);

    let mut numbers = header.words();
    let height = side(numbers.next().unwrap_or_default(), header.number)?;
    let width = side(numbers.next().unwrap_or_default(), header.number)?;
    let fleet = fleet_from_counts(numbers.map(|word| number(word, header.number)), header.number)?;
    let columns = needed(columns, "its column clues", header.number)?;
    let rows = needed(rows, "its row clues", columns.number)?;
    Ok(Setup {
        columns: clues_for((width, "column"), columns.words(), columns.number)?,
        rows: clues_for((height, "row"), rows.words(), rows.number)?,
        fleet,
        hints: CELLS.read_board(cells, Size { height, width }, rows.number)?,
        ..Setup::default()
    })
}
