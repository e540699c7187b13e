//! From a grid's lines to its puzzle.

use super::extent::{Extent, starts};
use super::fleet::{is_fleet, read_fleet};
use super::line::{CELLS, HIDDEN, Part, Row, UNKNOWN, ends_field, items, letters, margin};
use crate::games::bimaru::rules::{MAX_SIDE, STANDARD_FLEET, Setup, standard_fleet};
use crate::games::bimaru::text::values::number;
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes};

pub(in crate::games::bimaru::text) fn read(
    lines: &mut Lines,
    _: &mut Notes,
) -> Result<Setup, Invalid> {
    let extent = Extent::take(lines);
    let setup = read_board(&extent);
    if extent.has_clues_below() {
        refuse_rows_under(lines)?;
    }
    let fleet = match extent.fleet {
        Some(line) => Some(line),
        None => take_fleet_below(lines, setup.as_ref().ok()),
    };
    let setup = setup?;
    Ok(Setup { fleet: fleet.map_or(Ok(setup.fleet), |line| read_fleet(&line))?, ..setup })
}

/// Rows under the column clues are the next grid's only if that has column clues of its own.
fn refuse_rows_under(lines: &mut Lines) -> Result<(), Invalid> {
    let mut rest = lines.clone();
    let Some(first) = rest.next_raw() else { return Ok(()) };
    if !matches!(Part::of(&first), Part::Row(_)) || !starts(&first, &rest) {
        return Ok(());
    }
    let mut after = lines.clone();
    if Extent::take(&mut after).clues.is_some() {
        return Ok(());
    }
    *lines = after;
    Err(first.fault("this row is under the column clues, but other rows are above them"))
}

/// A fleet between two grids is the upper one's if only it can meet that one's clues, or else if
/// no blank line parts them.
fn take_fleet_below<'a>(lines: &mut Lines<'a>, upper: Option<&Setup>) -> Option<Line<'a>> {
    let mut rest = lines.clone();
    let line = rest.next().filter(is_fleet)?;
    let is_for_upper = !starts(&line, &rest) || {
        let cells =
            |fleet: &[usize]| fleet.iter().fold(0, |sum: usize, ship| sum.saturating_add(*ship));
        let given = read_fleet(&line).map(|fleet| cells(&fleet)).ok();
        match upper.and_then(ship_cells) {
            Some(needed) if given != Some(needed) => false,
            Some(needed) if needed != cells(&STANDARD_FLEET) => true,
            _ => line.number == lines.next_number(),
        }
    };
    is_for_upper.then(|| {
        *lines = rest;
        line
    })
}

/// As the clues give it, unless some are hidden in both directions.
fn ship_cells(setup: &Setup) -> Option<usize> {
    let total = |clues: &[Option<usize>]| {
        clues.iter().try_fold(0, |sum: usize, clue| sum.checked_add((*clue)?))
    };
    total(&setup.rows).or(total(&setup.columns))
}

fn read_board(extent: &Extent) -> Result<Setup, Invalid> {
    if let Some(line) = extent.wrong {
        let detail = "is inside a grid, but is not a row with its clue, or ?, at one end";
        return Err(line.fault(format!("{} {detail}", quoted(line.text))));
    }
    let &(first, first_row) = extent.rows.first().expect("a grid starts only where it has a row");
    if let Some((line, _)) = extent.rows.get(MAX_SIDE) {
        return Err(line.fault(format!("a board has up to {MAX_SIDE} rows")));
    }
    let (line, text) = extent
        .clues
        .ok_or_else(|| first.fault("this grid has no line of column clues above or below it"))?;
    let columns = Columns::read(line, text, &first_row)?;

    let on_the_right = has_clues_on_the_right(extent, columns.clues.len());
    let mut rows = Vec::new();
    let mut hints = Vec::new();
    for (index, (line, row)) in extent.rows.iter().enumerate() {
        rows.push(read_clue(row.clue, line)?);
        let cells = columns.cells_of(row, on_the_right, line)?;
        hints.extend(CELLS.read_row(cells.into_iter(), index, columns.clues.len(), line)?);
    }
    Ok(Setup { rows, columns: columns.clues, fleet: standard_fleet(), hints })
}

fn read_clue(word: &str, line: &Line) -> Result<Option<usize>, Invalid> {
    if word.parse() == Ok(HIDDEN) { Ok(None) } else { number(word, line.number).map(Some) }
}

fn has_clues_on_the_right(extent: &Extent, width: usize) -> bool {
    match extent.rows.iter().find(|(_, row)| row.written() > 0) {
        Some((_, row)) => letters(row.before).next().is_some(),
        None => extent.rows[0].1.after.matches(ends_field).count() < width,
    }
}

struct Columns<'a> {
    line: Line<'a>,
    text: &'a str,
    clues: Vec<Option<usize>>,
}

impl<'a> Columns<'a> {
    fn read(line: Line<'a>, text: &'a str, first_row: &Row) -> Result<Self, Invalid> {
        let is_one_column = first_row.written() == 1 && !first_row.is_in_fields();
        let words: Vec<&str> = match items(text).take(MAX_SIDE + 1).collect::<Vec<_>>()[..] {
            [side_by_side] if !is_one_column => {
                side_by_side.split_inclusive(|_| true).take(MAX_SIDE + 1).collect()
            }
            ref apart => apart.to_vec(),
        };
        if words.len() > MAX_SIDE {
            return Err(line.fault(format!("a board has up to {MAX_SIDE} columns")));
        }
        let clues = words.iter().map(|word| read_clue(word, &line)).collect::<Result<_, _>>()?;
        Ok(Self { line, text, clues })
    }

    /// A row's cells, with a letter for each empty field if it needs those to fill the board.
    fn cells_of(&self, row: &Row, on_the_right: bool, line: &Line) -> Result<Vec<char>, Invalid> {
        let width = self.clues.len();
        let (cells, outside) = match on_the_right {
            true => (row.before, row.after),
            false => (row.after, row.before),
        };
        if letters(outside).next().is_some() {
            return Err(line.fault("this row has its clue on the other side from the first row's"));
        }
        if row.written() >= width || !row.is_in_fields() {
            return Ok(letters(cells).take(MAX_SIDE * MAX_SIDE).collect());
        }
        self.check_alignment(row, on_the_right)?;

        // From the clue outwards. The first piece is the rest of the clue's own field.
        let cell = |field: &str| letters(field).next().unwrap_or(UNKNOWN);
        let mut found: Vec<char> = match on_the_right {
            true => cells.rsplit(ends_field).skip(1).take(width).map(cell).collect(),
            false => cells.split(ends_field).skip(1).take(width).map(cell).collect(),
        };
        let kept = match on_the_right {
            true => cells.rsplit(ends_field).skip(1).take(width).flat_map(letters).count(),
            false => cells.split(ends_field).skip(1).take(width).flat_map(letters).count(),
        };
        if kept < row.written() {
            return Err(line.fault(format!(
                "this row has a cell outside the {width} columns that have clues"
            )));
        }
        if on_the_right {
            found.reverse();
        }
        Ok(found)
    }

    /// Where cells are known only by their fields, an empty field among the clues would shift them.
    fn check_alignment(&self, row: &Row, on_the_right: bool) -> Result<(), Invalid> {
        let width = self.clues.len();
        let fields = self.text.split(ends_field).map(|field| letters(field).next().is_some());
        let filled = fields.clone().filter(|filled| *filled).count();
        let has_gap = fields.skip_while(|filled| !filled).take(filled).any(|filled| !filled);
        let is_shifted = match on_the_right {
            true => field_count(row.before) > margin(self.text) + width,
            false => margin(self.text) > margin(row.before) + 1,
        };
        if has_gap || is_shifted {
            return Err(self.line.fault("a column has no clue; write ? for a hidden one"));
        }
        Ok(())
    }
}

/// Of the text before a clue, where a frame's first bar opens no field.
fn field_count(before: &str) -> usize {
    before.trim_start_matches(' ').trim_start_matches(['|', '│']).matches(ends_field).count()
}
