//! The rules, stated once: what is wrong with a grid as the solution of a puzzle.

use std::fmt::{self, Display};

use super::axis::Axis;
use super::grid::Grid;
use super::hint::Hint;
use super::lines::{beside, bits};
use super::puzzle::Puzzle;
use super::shape::Shape;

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
    for (axis, line, clue) in puzzle.given_clues() {
        let cells = grid[axis][line].count_ones() as usize;
        if cells != clue {
            let name = axis.line_name();
            let detail = format!("{name} {line} has {cells} ship cells, but its clue is {clue}");
            found.push(match axis {
                Axis::Across => Violation::in_row(line, "wrong-row-count", detail),
                Axis::Down => Violation::in_grid("wrong-column-count", detail),
            });
        }
    }
    for hint in puzzle.hints().iter().filter(|hint| !hint.is_met_by(grid)) {
        let shown = grid.shape(hint.row, hint.column);
        let detail = format!("{} shows {shown}, but its hint is {}", hint.place(), hint.shape);
        found.push(Violation::in_row(hint.row, "hint-not-met", detail));
    }
    found
}

/// Checks an answer that gives every cell a shape, which must also suit its neighbours.
pub(crate) fn violations_of_drawn(puzzle: &Puzzle, cells: &[Hint]) -> Vec<Violation> {
    let ship_cells = cells.iter().filter(|drawn| drawn.shape != Shape::Water);
    let grid: Grid = ship_cells.map(|drawn| drawn.cell()).collect();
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

fn wrong_fleet(puzzle: &Puzzle, grid: &Grid) -> Option<Violation> {
    let lengths: Vec<usize> = grid.ships().iter().map(|ship| ship.length).collect();
    (lengths != puzzle.fleet()).then(|| {
        let detail = format!("the ships are {lengths:?}, but the fleet is {:?}", puzzle.fleet());
        Violation::in_grid("wrong-fleet", detail)
    })
}
