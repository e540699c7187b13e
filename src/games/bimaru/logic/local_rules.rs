//! The easy rules, which look at one cell or one line.

use super::sheet::neighbour;
use super::{Deduction, Marks, Reason, Sheet};
use crate::games::bimaru::grid::{Axis, Shape, beside, bits, flanks};
use crate::games::bimaru::puzzle::Hint;

pub(super) fn deduce(sheet: &Sheet) -> Option<Deduction> {
    let hints = || {
        sheet.puzzle.hints().iter().filter(|hint| !matches!(hint.cell, Shape::Water | Shape::Ship))
    };
    hints()
        .find_map(|hint| water_round_hint(sheet, *hint))
        .or_else(|| water_at_corners(sheet))
        .or_else(|| full_line(sheet))
        .or_else(|| just_enough_room(sheet))
        .or_else(|| hints().find_map(|hint| ship_goes_on(sheet, *hint)))
}

fn water_round_hint(sheet: &Sheet, hint: Hint) -> Option<Deduction> {
    let cell = (hint.row, hint.column);
    let sides = Axis::BOTH.into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]);
    let closed =
        sides.filter(|side| hint.cell != Shape::Middle && hint.cell.heading() != Some(*side));
    let mut water = closed
        .map(|(axis, step)| neighbour(cell, axis, step))
        .filter(|cell| !sheet.is_blocked(*cell))
        .peekable();
    water.peek()?;
    sheet.deduction(Marks::water(water), || Reason::Closed(hint))
}

fn water_at_corners(sheet: &Sheet) -> Option<Deduction> {
    let water = std::array::from_fn(|row| beside(flanks(&sheet.ships[Axis::Across], row)));
    sheet.deduction(Marks { water, ..Marks::default() }, || Reason::Corners)
}

/// The lines with a clue and unknown cells, each with the ship cells that it lacks.
fn open_lines(sheet: &Sheet) -> impl Iterator<Item = (Axis, usize, usize, usize)> {
    let open =
        sheet.puzzle.given_clues().filter(|(axis, line, _)| sheet.unknown_in(*axis, *line) != 0);
    open.map(|(axis, line, clue)| {
        (axis, line, clue, clue - sheet.ships[axis][line].count_ones() as usize)
    })
}

fn unknown_cells(sheet: &Sheet, axis: Axis, line: usize) -> impl Iterator<Item = (usize, usize)> {
    bits(sheet.unknown_in(axis, line)).map(move |place| axis.orient(line, place))
}

fn full_line(sheet: &Sheet) -> Option<Deduction> {
    let (axis, line, clue, _) = open_lines(sheet).find(|(.., missing)| *missing == 0)?;
    sheet.deduction(Marks::water(unknown_cells(sheet, axis, line)), || Reason::Full {
        axis,
        line,
        clue,
    })
}

fn just_enough_room(sheet: &Sheet) -> Option<Deduction> {
    let (axis, line, _, missing) = open_lines(sheet).find(|(axis, line, _, missing)| {
        sheet.unknown_in(*axis, *line).count_ones() as usize == *missing
    })?;
    sheet.deduction(Marks::ships(unknown_cells(sheet, axis, line)), || Reason::JustEnough {
        axis,
        line,
        missing,
    })
}

fn ship_goes_on(sheet: &Sheet, hint: Hint) -> Option<Deduction> {
    let cell = (hint.row, hint.column);
    if let Some((axis, step)) = hint.cell.heading() {
        return sheet.deduction(Marks::ships([neighbour(cell, axis, step)]), || Reason::End(hint));
    }
    // A ship cell beside a middle has already put water on its other sides, by their corners.
    let sides = |axis| [-1, 1].map(|step| neighbour(cell, axis, step));
    let is_forced =
        |axis: &Axis| sides(axis.other()).into_iter().any(|side| sheet.is_blocked(side));
    let mut forced =
        Axis::BOTH.into_iter().filter(|axis| hint.cell == Shape::Middle && is_forced(axis));
    forced
        .find_map(|axis| sheet.deduction(Marks::ships(sides(axis)), || Reason::Middle(hint, axis)))
}
