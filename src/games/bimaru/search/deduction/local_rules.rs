//! The easy rules, which look at one cell or one line.

use super::marks::Marks;
use super::reason::Reason;
use super::sheet::{Deduction, Sheet, neighbour};
use crate::games::bimaru::rules::{Axis, Hint, Shape, beside, bits, flanks};

pub(super) fn deduce(sheet: &Sheet) -> Option<Deduction> {
    let hints = || {
        sheet.puzzle.hints().iter().filter(|hint| !matches!(hint.shape, Shape::Water | Shape::Ship))
    };
    hints()
        .find_map(|hint| water_round_hint(sheet, *hint))
        .or_else(|| water_at_corners(sheet))
        .or_else(|| full_line(sheet))
        .or_else(|| just_enough_room(sheet))
        .or_else(|| hints().find_map(|hint| ship_goes_on(sheet, *hint)))
}

fn water_round_hint(sheet: &Sheet, hint: Hint) -> Option<Deduction> {
    let cell = hint.cell();
    let sides = Axis::BOTH.into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]);
    let closed =
        sides.filter(|side| hint.shape != Shape::Middle && hint.shape.heading() != Some(*side));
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

/// A line with a clue and unknown cells.
struct OpenLine {
    axis: Axis,
    line: usize,
    clue: usize,
    /// The ship cells that it lacks.
    missing: usize,
    unknown: u32,
}

impl OpenLine {
    fn unknown_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        bits(self.unknown).map(|place| self.axis.orient(self.line, place))
    }
}

fn open_lines(sheet: &Sheet) -> impl Iterator<Item = OpenLine> {
    sheet.puzzle.given_clues().filter_map(|(axis, line, clue)| {
        let unknown = sheet.unknown_in(axis, line);
        if unknown == 0 {
            return None;
        }
        let missing = clue - sheet.ships[axis][line].count_ones() as usize;
        Some(OpenLine { axis, line, clue, missing, unknown })
    })
}

fn full_line(sheet: &Sheet) -> Option<Deduction> {
    open_lines(sheet).filter(|open| open.missing == 0).find_map(|open| {
        let reason = || Reason::Full { axis: open.axis, line: open.line, clue: open.clue };
        sheet.deduction(Marks::water(open.unknown_cells()), reason)
    })
}

fn just_enough_room(sheet: &Sheet) -> Option<Deduction> {
    open_lines(sheet).filter(|open| open.unknown.count_ones() as usize == open.missing).find_map(
        |open| {
            let OpenLine { axis, line, missing, .. } = open;
            let reason = || Reason::JustEnough { axis, line, missing };
            sheet.deduction(Marks::ships(open.unknown_cells()), reason)
        },
    )
}

fn ship_goes_on(sheet: &Sheet, hint: Hint) -> Option<Deduction> {
    let cell = hint.cell();
    if let Some((axis, step)) = hint.shape.heading() {
        return sheet.deduction(Marks::ships([neighbour(cell, axis, step)]), || Reason::End(hint));
    }
    // A ship cell beside a middle has already put water on its other sides, by their corners.
    let sides = |axis| [-1, 1].map(|step| neighbour(cell, axis, step));
    let is_forced =
        |axis: &Axis| sides(axis.other()).into_iter().any(|side| sheet.is_blocked(side));
    let mut forced =
        Axis::BOTH.into_iter().filter(|axis| hint.shape == Shape::Middle && is_forced(axis));
    forced
        .find_map(|axis| sheet.deduction(Marks::ships(sides(axis)), || Reason::Middle(hint, axis)))
}
