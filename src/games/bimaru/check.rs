//! The rules, stated once: what is wrong with a grid as the solution of a puzzle.

use super::grid::{Axis, Grid, beside, bits};
use super::puzzle::Puzzle;
use crate::input::Fault;

/// Pointers lead into a request's `grid`.
pub(super) fn faults(puzzle: &Puzzle, grid: &Grid) -> Vec<Fault> {
    let mut faults = contacts(grid);
    // Touching cells have no lengths to speak of.
    if faults.is_empty() {
        faults.extend(wrong_fleet(puzzle, grid));
    }
    for (axis, line, clue) in puzzle.given_clues() {
        let found = grid[axis][line].count_ones() as usize;
        if found != clue {
            let name = axis.line_name();
            let detail = format!("{name} {line} has {found} ship cells, but its clue is {clue}");
            let pointer =
                if axis == Axis::Across { format!("/grid/{line}") } else { "/grid".into() };
            faults.push(Fault::new(&format!("wrong-{name}-count"), detail, pointer));
        }
    }
    for hint in puzzle.hints().iter().filter(|hint| !hint.is_met_by(grid)) {
        let (found, wanted) = (grid.shape(hint.row, hint.column).name(), hint.cell.name());
        let detail = format!("{} shows {found}, but its hint is {wanted}", hint.place());
        faults.push(Fault::new("hint-not-met", detail, format!("/grid/{}", hint.row)));
    }
    faults
}

/// A bent ship and two ships that touch both have cells that meet at a corner.
fn contacts(grid: &Grid) -> Vec<Fault> {
    let pairs = grid[Axis::Across].windows(2).enumerate();
    let cells =
        pairs.flat_map(|(row, pair)| bits(pair[0] & beside(pair[1])).map(move |c| (row, c)));
    let fault = |(row, column)| {
        let detail =
            format!("the ship cell at row {row}, column {column} meets another at a corner");
        Fault::new("ships-touch", detail, format!("/grid/{row}"))
    };
    cells.map(fault).collect()
}

fn wrong_fleet(puzzle: &Puzzle, grid: &Grid) -> Option<Fault> {
    let lengths: Vec<usize> = grid.ships().iter().map(|ship| ship.length).collect();
    (lengths != puzzle.fleet()).then(|| {
        let detail = format!("the ships are {lengths:?}, but the fleet is {:?}", puzzle.fleet());
        Fault::new("wrong-fleet", detail, "/grid")
    })
}
