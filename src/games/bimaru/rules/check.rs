//! The rules, stated once: what is wrong with a grid as the solution of a puzzle.

use std::fmt::{self, Display};

use super::axis::Axis;
use super::grid::Grid;
use super::hint::Hint;
use super::lines::{beside, bits};
use super::numbering::Numbering;
use super::puzzle::Puzzle;
use crate::input::counted;

/// One way in which an answer is wrong. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    code: &'static str,
    detail: String,
    row: Option<usize>,
}

impl Violation {
    pub(crate) fn in_grid(code: &'static str, detail: String) -> Self {
        Self { code, detail, row: None }
    }

    pub(crate) fn in_row(row: usize, code: &'static str, detail: String) -> Self {
        Self { code, detail, row: Some(row) }
    }

    /// A stable name for the kind of fault, such as `ships-touch` or `wrong-row-count`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// The row where it shows, from 0, if it belongs to one.
    pub fn row(&self) -> Option<usize> {
        self.row
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

/// Checks a set of ship cells.
pub(crate) fn violations(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let mut found = contacts(grid);
    // Touching cells have no lengths to speak of.
    if found.is_empty() {
        found.extend(wrong_fleet(puzzle, grid));
    }
    found.extend(wrong_lines(puzzle, grid));
    for hint in puzzle.hints().iter().filter(|hint| !hint.is_met_by(grid)) {
        let shown = grid.shape(hint.row, hint.column);
        let detail = format!("{} shows {shown}, but its hint is {}", hint.place(), hint.shape);
        found.push(Violation::in_row(hint.row, "hint-not-met", detail));
    }
    found.extend(wrong_segments(puzzle, grid));
    found.extend(wrong_numbers(puzzle, grid));
    found
}

/// Checks an answer that gives every cell a shape, which must also suit its neighbours.
pub(crate) fn violations_of_drawn(puzzle: &Puzzle, cells: &[Hint]) -> Vec<Violation> {
    let grid = Hint::ship_cells(cells);
    let mut found = violations(puzzle, &grid);
    for drawn in cells.iter().filter(|drawn| !drawn.is_met_by(&grid)) {
        let place = drawn.place();
        let actual = grid.shape(drawn.row, drawn.column);
        let detail =
            format!("{place} is drawn as {}, but its neighbours make it {actual}", drawn.shape);
        found.push(Violation::in_row(drawn.row, "wrong-shape", detail));
    }
    found
}

/// A bent ship and two ships that touch both have cells that meet at a corner.
fn contacts(grid: &Grid) -> Vec<Violation> {
    let mut found = Vec::new();
    for (row, pair) in grid[Axis::Across].windows(2).enumerate() {
        for column in bits(pair[0] & beside(pair[1])) {
            let detail =
                format!("the ship cell at row {row}, column {column} meets another at a corner");
            found.push(Violation::in_row(row, "ships-touch", detail));
        }
    }
    found
}

fn wrong_lines(puzzle: &Puzzle, grid: &Grid) -> impl Iterator<Item = Violation> {
    puzzle.given_clues().filter_map(|(axis, line, clue)| {
        let total = puzzle.weight_of(axis, line, grid[axis][line]);
        if total == clue {
            return None;
        }
        let name = axis.line_name();
        let held = match puzzle.variants().weights {
            Some(_) => format!("ship cells that weigh {total}"),
            None => counted(total, "ship cell"),
        };
        let detail = format!("{name} {line} has {held}, but its clue is {clue}");
        Some(match axis {
            Axis::Across => Violation::in_row(line, "wrong-row-count", detail),
            Axis::Down => Violation::in_grid("wrong-column-count", detail),
        })
    })
}

fn wrong_segments(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    let Some(segments) = &puzzle.variants().segments else { return Vec::new() };
    let fault = |cell: Hint| {
        let drawn = segments[cell.row][cell.column];
        (cell.shape != drawn).then(|| {
            let detail =
                format!("{} shows {}, but its segment is {drawn}", cell.place(), cell.shape);
            Violation::in_row(cell.row, "segment-not-met", detail)
        })
    };
    grid.cells().map(|cell| Hint::shown_by(grid, cell)).filter_map(fault).collect()
}

fn wrong_numbers(puzzle: &Puzzle, grid: &Grid) -> impl Iterator<Item = Violation> {
    puzzle.variants().numbers.iter().filter_map(|number| {
        let is_ship = |&(row, column): &(usize, usize)| grid.contains(row, column);
        let around = number.neighbours(puzzle.size()).filter(is_ship).count();
        let fault = if is_ship(&number.cell()) {
            "is a ship cell".to_owned()
        } else if around != number.count {
            format!("has {} round it", counted(around, "ship cell"))
        } else {
            return None;
        };
        let place = Numbering::FromZero.cell(number.cell());
        let detail = format!("{place} {fault}, but it has the number {}", number.count);
        Some(Violation::in_row(number.row, "number-not-met", detail))
    })
}

fn wrong_fleet(puzzle: &Puzzle, grid: &Grid) -> Option<Violation> {
    let lengths: Vec<usize> = grid.ships().iter().map(|ship| ship.length).collect();
    (lengths != puzzle.fleet()).then(|| {
        let detail = format!("the ships are {lengths:?}, but the fleet is {:?}", puzzle.fleet());
        Violation::in_grid("wrong-fleet", detail)
    })
}
