//! Saying why a puzzle has no solution, in terms that its setter can act on.

use super::grid::{Axis, Grid, Shape};
use super::puzzle::{Hint, Puzzle};
use super::search;
use crate::input::Size;
use crate::search::Budget;

/// A contradiction that shows without any search.
pub(super) fn plain(puzzle: &Puzzle) -> Option<String> {
    fleet_too_big(puzzle.fleet(), puzzle.size())
        .or_else(|| clue_too_big(puzzle))
        .or_else(|| totals_differ(puzzle))
        .or_else(|| hints_overfill_a_line(puzzle))
        .or_else(|| hints_clash(puzzle))
}

/// The reason for a puzzle that a search has proved unsolvable.
pub(super) fn explain(puzzle: &Puzzle, budget: &Budget) -> String {
    const SUSPECTS: usize = 40;
    const NODES: u64 = 2000;
    if let Some(reason) = plain(puzzle) {
        return reason;
    }
    let solvable_without = |dropped: &dyn Fn(&Hint) -> bool| {
        let kept = puzzle.hints().iter().copied().filter(|hint| !dropped(hint));
        budget.check().is_ok()
            && !search::solve_within(&puzzle.with_hints(kept), 1, NODES, budget).grids.is_empty()
    };
    let mut suspects = puzzle.hints().iter().take(SUSPECTS);
    if let Some(hint) = suspects.find(|suspect| solvable_without(&|hint| hint == *suspect)) {
        let (cell, place) = (hint.cell.name(), hint.place());
        format!("no layout meets every hint; there is one without the {cell} hint at {place}")
    } else if !puzzle.hints().is_empty() && solvable_without(&|_| true) {
        "the clues and the fleet can be met, but not with these hints; check the hints".into()
    } else {
        "no layout of the fleet meets all the clues and hints; check them against the source".into()
    }
}

/// `fleet` is longest first.
pub(super) fn fleet_too_big(fleet: &[usize], size: Size) -> Option<String> {
    let longest = *fleet.first()?;
    if longest > size.height.max(size.width) {
        return Some(format!("a ship of length {longest} is longer than the {size} board"));
    }
    // Ships touch exactly when they share a corner of a cell, so corners can be counted out.
    let corners: usize = fleet.iter().map(|length| 2 * (length + 1)).sum();
    // Nor can two of them share one of the 2x2 blocks that tile the board.
    let blocks: usize = fleet.iter().map(|length| length.div_ceil(2)).sum();
    (corners > (size.height + 1) * (size.width + 1)
        || blocks > size.height.div_ceil(2) * size.width.div_ceil(2))
    .then(|| format!("the {size} board is too small to keep these {} ships apart", fleet.len()))
}

fn clue_too_big(puzzle: &Puzzle) -> Option<String> {
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let (name, cells) = (axis.line_name(), axis.other().lines(puzzle.size()));
        (clue > cells).then(|| format!("{name} {line} has {cells} cells, but its clue is {clue}"))
    })
}

fn totals_differ(puzzle: &Puzzle) -> Option<String> {
    let cells: usize = puzzle.fleet().iter().sum();
    Axis::BOTH.into_iter().find_map(|axis| {
        let total: usize = puzzle.clues(axis).iter().flatten().sum();
        let complete = !puzzle.clues(axis).contains(&None);
        (total > cells || (complete && total < cells)).then(|| {
            let name = axis.line_name();
            format!("the {name} clues add up to {total}, but the fleet has {cells} cells")
        })
    })
}

fn hints_overfill_a_line(puzzle: &Puzzle) -> Option<String> {
    let ships = puzzle.hints().iter().filter(|hint| hint.cell != Shape::Water);
    let hinted: Grid = ships.map(|hint| (hint.row, hint.column)).collect();
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let (name, found) = (axis.line_name(), hinted[axis][line].count_ones() as usize);
        (found > clue).then(|| {
            format!(
                "{name} {line} has the clue {clue}, but hints put ships in {found} of its cells"
            )
        })
    })
}

fn hints_clash(puzzle: &Puzzle) -> Option<String> {
    let hints = puzzle.hints();
    hints.iter().enumerate().find_map(|(index, first)| {
        let mut near = hints[index + 1..].iter().take_while(|hint| hint.row <= first.row + 1);
        let second = near.find(|second| clash(first, second))?;
        let name = |hint: &Hint| format!("{} at {}", hint.cell.name(), hint.place());
        Some(format!("two hints clash: {} and {}", name(first), name(second)))
    })
}

/// `first` comes before `second` in reading order.
fn clash(first: &Hint, second: &Hint) -> bool {
    let (a, b) = (first.cell, second.cell);
    let axis = match (second.row - first.row, second.column.abs_diff(first.column)) {
        (0, 0) => return !a.admits(b) && !b.admits(a),
        (1, 1) => return a != Shape::Water && b != Shape::Water,
        (0, 1) => Axis::Across,
        (1, 0) => Axis::Down,
        _ => return false,
    };
    let refuses = |own: Shape, step, neighbour: Shape| match own {
        Shape::Water | Shape::Ship | Shape::Middle => false,
        _ => (own.heading() == Some((axis, step))) == (neighbour == Shape::Water),
    };
    refuses(a, 1, b) || refuses(b, -1, a)
}
