//! The medium rules, which ask where the ships that are left can go.

use super::marks::Marks;
use super::reason::{Flaw, Reason};
use super::sheet::{Deduction, Sheet, neighbour};
use crate::games::bimaru::rules::{Axis, Grid, Ship, run_cover};
use crate::games::bimaru::search::propagation::{Misfit, ShipClass};

/// The ships that a sheet shows, and the places of those that it does not show whole.
pub(super) struct Fleet {
    pub finished: Vec<Ship>,
    pub open: Vec<Ship>,
    pub left: Result<Vec<ShipClass>, Misfit>,
}

impl Fleet {
    /// The sheet must have passed its check.
    pub fn of(sheet: &Sheet) -> Self {
        let (finished, open): (Vec<_>, Vec<_>) =
            sheet.ships.ships().into_iter().partition(|ship| is_finished(sheet, *ship));
        let left = sheet.placements.given(&sheet.ships, &sheet.water, &finished);
        Self { finished, open, left }
    }
}

pub(super) fn deduce(sheet: &Sheet) -> Result<Option<Deduction>, Flaw> {
    let Fleet { open, left, .. } = Fleet::of(sheet);
    let left = left.map_err(Flaw::Fleet)?;
    let cover = cover(sheet, &left);
    if let Some(ship) = open.iter().find(|ship| !cover.contains(ship.row, ship.column)) {
        return Err(Flaw::Stray(ship.row, ship.column));
    }
    Ok(nothing_fits(sheet, &left, &cover)
        .or_else(|| left.iter().find_map(|class| only_places(sheet, class)))
        .or_else(|| open.iter().find_map(|ship| shared_over(sheet, &left, (ship.row, ship.column))))
        .or_else(|| left.iter().find_map(|class| shared_by_length(sheet, class))))
}

fn is_finished(sheet: &Sheet, ship: Ship) -> bool {
    let is_closed = |axis| {
        let ends =
            [-1, ship.length as isize].map(|step| neighbour((ship.row, ship.column), axis, step));
        ends.into_iter().all(|end| sheet.is_blocked(end))
    };
    is_closed(ship.direction) && (ship.length > 1 || is_closed(ship.direction.other()))
}

/// The cells that some ship could still cover.
fn cover(sheet: &Sheet, left: &[ShipClass]) -> Grid {
    let mut cover = Grid::default();
    for axis in Axis::BOTH {
        for line in 0..axis.lines(sheet.puzzle.size()) {
            let cells = left.iter().map(|class| run_cover(class.starts[axis][line], class.length));
            cover.insert(axis, line, cells.fold(0, |all, cells| all | cells));
        }
    }
    cover
}

fn nothing_fits(sheet: &Sheet, left: &[ShipClass], cover: &Grid) -> Option<Deduction> {
    let water =
        std::array::from_fn(|row| !cover[Axis::Across][row] & !sheet.ships[Axis::Across][row]);
    let lengths = || Reason::NothingFits(left.iter().map(|class| class.length).collect());
    sheet.deduction(Marks { water, ..Marks::default() }, lengths)
}

fn only_places(sheet: &Sheet, class: &ShipClass) -> Option<Deduction> {
    if class.options != class.left {
        return None;
    }
    let places = class.ships(sheet.puzzle.size()).map(Marks::placing);
    let marks = places.reduce(Marks::union)?;
    sheet.deduction(marks, || Reason::OnlyPlaces { length: class.length, count: class.left })
}

fn shared_over(sheet: &Sheet, left: &[ShipClass], cell: (usize, usize)) -> Option<Deduction> {
    let ships = left.iter().flat_map(|class| class.ships_over(cell));
    sheet.deduction(shared(sheet, ships)?, || Reason::SharedOver(cell.0, cell.1))
}

fn shared_by_length(sheet: &Sheet, class: &ShipClass) -> Option<Deduction> {
    let ships = class.ships(sheet.puzzle.size());
    sheet.deduction(shared(sheet, ships)?, || Reason::SharedByLength(class.length))
}

/// The new marks that every one of `ships` would make.
fn shared(sheet: &Sheet, ships: impl Iterator<Item = Ship>) -> Option<Marks> {
    let mut placings = ships.map(Marks::placing);
    let first = sheet.news(placings.next()?);
    placings.try_fold(first, |all, one| {
        Some(all.merge(&one, |a, b| a & b)).filter(|all| !all.is_empty())
    })
}
