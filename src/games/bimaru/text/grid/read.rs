//! From a grid's lines to its puzzle.

use super::columns::{ClueSide, Columns};
use super::extent::{Extent, starts_rightly};
use super::fleet::{is_fleet, read_fleet};
use super::line::{CELLS, Part, ends_field, read_clue};
use super::slips::complaint;
use crate::games::bimaru::rules::{MAX_SIDE, STANDARD_FLEET, Setup, standard_fleet};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes};

pub(in crate::games::bimaru::text) fn read(
    lines: &mut Lines,
    notes: &mut Notes,
) -> Result<Setup, Invalid> {
    let start = lines.clone().next_raw().expect("it was recognised");
    let extent = Extent::take(lines);
    let setup = read_board(&extent, &start);
    if let Some(number) = extent.empty_row() {
        notes.remark(number, "skipped an empty row; if it is the board's, give it a clue or ?");
    }
    if extent.has_clues_below() {
        refuse_rows_under(lines)?;
    }
    let fleet = match extent.fleet {
        Some(line) => Some(line),
        None => take_fleet_below(lines, setup.as_ref().ok(), notes),
    };
    let setup = setup?;
    Ok(Setup { fleet: fleet.map_or(Ok(setup.fleet), |line| read_fleet(&line))?, ..setup })
}

/// Rows under the column clues are the next grid's only if that has column clues of its own.
fn refuse_rows_under(lines: &mut Lines) -> Result<(), Invalid> {
    let mut rest = lines.clone();
    let Some(first) = rest.next_raw() else { return Ok(()) };
    if !matches!(Part::of(&first), Part::Row(_)) || !starts_rightly(&first, &rest) {
        return Ok(());
    }
    let mut after = lines.clone();
    if Extent::take(&mut after).clues.is_some() {
        return Ok(());
    }
    *lines = after;
    Err(first.fault("this row is under the column clues, but other rows are above them"))
}

/// A fleet between two grids goes by the upper one's clues, or else to the grid that it touches.
fn take_fleet_below<'a>(
    lines: &mut Lines<'a>,
    upper: Option<&Setup>,
    notes: &mut Notes,
) -> Option<Line<'a>> {
    let mut rest = lines.clone();
    let line = rest.next().filter(is_fleet)?;
    if starts_rightly(&line, &rest) {
        let touches_upper = line.number == lines.next_number();
        let touches_lower = rest.peek().is_some_and(|next| next.number == rest.next_number());
        let by_clues = upper.and_then(|upper| is_fleet_of(&line, upper));
        if !by_clues.unwrap_or(touches_upper) {
            return None;
        }
        if by_clues.is_none() && touches_lower {
            notes.remark(
                line.number,
                "this fleet touches two grids, and was taken for the upper one",
            );
        }
    }
    *lines = rest;
    Some(line)
}

/// Whether it alone can meet the grid's clues. `None` if they cannot tell it from the standard one.
fn is_fleet_of(line: &Line, grid: &Setup) -> Option<bool> {
    let cells = |fleet: &[usize]| fleet.iter().copied().fold(0, usize::saturating_add);
    let needed = ship_cells(grid)?;
    let fits = read_fleet(line).is_ok_and(|fleet| cells(&fleet) == needed);
    (!fits || needed != cells(&STANDARD_FLEET)).then_some(fits)
}

/// As the clues give it, unless some are hidden in both directions.
fn ship_cells(setup: &Setup) -> Option<usize> {
    let total = |clues: &[Option<usize>]| {
        clues.iter().try_fold(0, |sum: usize, clue| sum.checked_add((*clue)?))
    };
    total(&setup.rows).or(total(&setup.columns))
}

fn read_board(extent: &Extent, start: &Line) -> Result<Setup, Invalid> {
    if let Some(line) = extent.wrong {
        let other =
            || "is inside a grid, but is not a row of cells with its clue at one end".into();
        let why = complaint(&line).unwrap_or_else(other);
        return Err(line.fault(format!("{} {why}", quoted(line.text))));
    }
    let &(first, first_row) =
        extent.rows.first().ok_or_else(|| start.fault("this grid has no row with a clue"))?;
    if let Some((line, _)) = extent.rows.get(MAX_SIDE) {
        return Err(line.fault(format!("a board has up to {MAX_SIDE} rows")));
    }
    let (line, text) = extent
        .clues
        .ok_or_else(|| first.fault("this grid has no line of column clues above or below it"))?;
    let columns = Columns::read(line, text, &first_row)?;

    let side = clue_side(extent, columns.clues.len());
    if let (Some(line), ClueSide::Right) = (extent.doubtful, side) {
        let why = "is neither a row that fits the grid nor plainly a comment, which has words";
        return Err(line.fault(format!("{} {why}", quoted(line.raw))));
    }
    let mut rows = Vec::new();
    let mut hints = Vec::new();
    for (index, (line, row)) in extent.rows.iter().enumerate() {
        rows.push(read_clue(row.clue, line)?);
        let cells = columns.cells_of(row, side, line)?;
        hints.extend(CELLS.read_row(cells.into_iter(), index, columns.clues.len(), line)?);
    }
    Ok(Setup { rows, columns: columns.clues, fleet: standard_fleet(), hints, ..Setup::default() })
}

fn clue_side(extent: &Extent, width: usize) -> ClueSide {
    let is_on_the_right = match extent.rows.iter().find(|(_, row)| row.written() > 0) {
        Some((_, row)) => row.has_clue_on_the_right(),
        None => extent.rows[0].1.after.matches(ends_field).count() < width,
    };
    if is_on_the_right { ClueSide::Right } else { ClueSide::Left }
}
