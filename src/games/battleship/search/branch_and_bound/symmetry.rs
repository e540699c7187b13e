//! Symmetry reduction: shots that are mirror images of others need no search.

use rustc_hash::FxHashSet;

use crate::games::battleship::rules::{Cell, Cells, History, Ship};
use crate::input::Size;

/// A symmetry is any mix of these.
const FLIP_ROWS: u8 = 1;
const FLIP_COLUMNS: u8 = 2;
const TRANSPOSE: u8 = 4;

/// One of the eight turns and reflections of a square. The first four suit any rectangle.
fn image(size: Size, symmetry: u8, cell: Cell) -> Cell {
    let row = if symmetry & FLIP_ROWS == 0 { cell.row() } else { size.height - 1 - cell.row() };
    let column =
        if symmetry & FLIP_COLUMNS == 0 { cell.column() } else { size.width - 1 - cell.column() };
    if symmetry & TRANSPOSE == 0 { Cell::at(row, column) } else { Cell::at(column, row) }
}

/// The cells that some symmetry of the hits and the layouts takes to an earlier cell.
pub(super) fn redundant_cells(history: &History, layouts: &[Vec<Ship>]) -> Cells {
    let size = history.rules.size();
    let moved =
        |symmetry, cells: Cells| cells.iter().map(|cell| image(size, symmetry, cell)).collect();
    let fleets = |symmetry| {
        let fleet = |ships: &Vec<Ship>| {
            let mut fleet: Vec<Cells> =
                ships.iter().map(|ship| moved(symmetry, ship.cells())).collect();
            fleet.sort_by_key(|ship| ship.nth(0));
            fleet
        };
        layouts.iter().map(fleet).collect::<FxHashSet<_>>()
    };
    let holds = |&symmetry: &u8| {
        moved(symmetry, history.hits) == history.hits && fleets(symmetry) == fleets(0)
    };
    let candidates = if size.height == size.width { 1..8 } else { 1..4 };
    let symmetries: Vec<u8> = candidates.filter(holds).collect();
    let has_twin =
        |&cell: &Cell| symmetries.iter().any(|&symmetry| image(size, symmetry, cell) < cell);
    history.unstruck().iter().filter(has_twin).collect()
}
