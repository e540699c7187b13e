//! The cells and lines that a step reasons from, for a player to look at.

use std::collections::BTreeSet;

use super::fleet_rules::Fleet;
use super::reason::{Flaw, Reason};
use super::sheet::{Deduction, Sheet, neighbour};
use crate::games::bimaru::rules::{Axis, ByAxis, Grid, Ship, bits};
use crate::games::bimaru::search::propagation::Misfit;

type Cell = (usize, usize);

/// The cells and lines that a step reasons from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grounds {
    cells: BTreeSet<Cell>,
    lines: ByAxis<BTreeSet<usize>>,
}

impl Grounds {
    /// Rows and columns in reading order: the known cells that the rule starts from, or the places
    /// that a ship has left.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.iter().copied()
    }

    /// The rows for [`Axis::Across`], and the columns for [`Axis::Down`], whose clues matter.
    pub fn lines(&self, axis: Axis) -> impl Iterator<Item = usize> {
        self.lines[axis].iter().copied()
    }

    pub(crate) fn of_cell(cell: Cell) -> Self {
        Self { cells: [cell].into(), ..Self::default() }
    }

    /// `sheet` is as it was before the step.
    pub(crate) fn of_step(Deduction { reason, marks }: &Deduction, sheet: &Sheet) -> Self {
        let mut grounds = Self::default();
        let marked = Grid::from(marks.cells());
        match *reason {
            Reason::Closed(hint) | Reason::End(hint) => _ = grounds.cells.insert(hint.cell()),
            Reason::Corners => marked.cells().for_each(|cell| grounds.add_corners(cell, sheet)),
            Reason::Full { axis, line, .. } => {
                grounds.add_line(axis, line, sheet.ships[axis][line])
            }
            Reason::JustEnough { axis, line, .. } => {
                grounds.add_line(axis, line, sheet.ships[axis][line] | sheet.water[axis][line]);
            }
            Reason::Middle(hint, axis) => {
                let sides = [-1, 1].map(|step| neighbour(hint.cell(), axis.other(), step));
                let water = sides.into_iter().filter(|side| sheet.water.contains(side.0, side.1));
                grounds.cells.extend(water.chain([hint.cell()]));
            }
            Reason::NothingFits(_) => {
                grounds.cells.extend(Fleet::of(sheet).finished.into_iter().flat_map(Ship::cells));
                marked.cells().for_each(|cell| grounds.add_clues_through(cell, sheet));
            }
            Reason::OnlyPlaces { length, .. } | Reason::SharedByLength(length) => {
                grounds.add_places_of(length, sheet);
            }
            Reason::SharedOver(row, column) => {
                for class in Fleet::of(sheet).left.into_iter().flatten() {
                    class.ships_over((row, column)).for_each(|it| grounds.add_place(it, sheet));
                }
            }
        }
        grounds
    }

    /// The flaw shows on `sheet`, which a trial has come to from `start`.
    pub(crate) fn add_flaw(&mut self, flaw: Flaw, start: &Sheet, sheet: &Sheet) {
        match flaw {
            Flaw::Both(row, column) | Flaw::Stray(row, column) => {
                self.cells.insert((row, column));
            }
            Flaw::Touch(row, column) => {
                self.cells.insert((row, column));
                self.add_corners((row, column), sheet);
            }
            Flaw::Overfull(axis, line) => self.add_line(axis, line, sheet.ships[axis][line]),
            Flaw::Starved(axis, line) => self.add_line(axis, line, sheet.water[axis][line]),
            // A player needs to see the places that the trial takes away.
            Flaw::Fleet(Misfit::NoRoom { length, .. }) => self.add_places_of(length, start),
            Flaw::Fleet(Misfit::Foreign(length) | Misfit::TooMany(length)) => {
                let finished = Fleet::of(sheet).finished.into_iter();
                let alike = finished.filter(|ship| ship.length == length);
                self.cells.extend(alike.flat_map(Ship::cells));
            }
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.cells.extend(other.cells());
        Axis::BOTH.into_iter().for_each(|axis| self.lines[axis].extend(other.lines(axis)));
    }

    fn add_line(&mut self, axis: Axis, line: usize, cells: u32) {
        self.lines[axis].insert(line);
        self.cells.extend(bits(cells).map(|place| axis.orient(line, place)));
    }

    /// The ship cells that are diagonal to a cell.
    fn add_corners(&mut self, cell: Cell, sheet: &Sheet) {
        let beside = [-1, 1].map(|step| neighbour(cell, Axis::Across, step));
        let corners = beside.map(|side| [-1, 1].map(|step| neighbour(side, Axis::Down, step)));
        let is_ship = |&(row, column): &Cell| sheet.ships.contains(row, column);
        self.cells.extend(corners.into_iter().flatten().filter(is_ship));
    }

    fn add_places_of(&mut self, length: usize, sheet: &Sheet) {
        let left = Fleet::of(sheet).left.into_iter().flatten();
        for class in left.filter(|class| class.length == length) {
            class.ships(sheet.puzzle.size()).for_each(|ship| self.add_place(ship, sheet));
        }
    }

    fn add_place(&mut self, ship: Ship, sheet: &Sheet) {
        self.cells.extend(ship.cells());
        self.add_clue(ship.direction, ship.position().0, sheet);
    }

    fn add_clues_through(&mut self, (row, column): Cell, sheet: &Sheet) {
        self.add_clue(Axis::Across, row, sheet);
        self.add_clue(Axis::Down, column, sheet);
    }

    fn add_clue(&mut self, axis: Axis, line: usize, sheet: &Sheet) {
        if sheet.puzzle.clues(axis)[line].is_some() {
            self.lines[axis].insert(line);
        }
    }
}
