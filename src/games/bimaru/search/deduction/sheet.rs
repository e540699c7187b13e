//! What a player has marked so far.

use std::rc::Rc;

use super::marks::Marks;
use super::reason::{Flaw, Reason};
use crate::games::bimaru::rules::{Axis, Grid, Hint, Lines, Puzzle, Shape, beside, bits, span};
use crate::games::bimaru::search::propagation::Placements;

/// Cells that follow from what is known, at least one of them new.
pub(crate) struct Deduction {
    pub reason: Reason,
    pub marks: Marks,
}

#[derive(Clone)]
pub(crate) struct Sheet<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) placements: Rc<Placements>,
    pub(super) ships: Grid,
    pub(super) water: Grid,
    /// The cells that a deduction may mark: the board, unless a trial is being trimmed.
    pub(super) markable: Lines,
}

impl<'a> Sheet<'a> {
    /// With the hinted cells marked. The puzzle must have a solution.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut sheet = Self {
            puzzle,
            placements: Rc::new(Placements::new(puzzle)),
            ships: Grid::default(),
            water: Grid::default(),
            markable: Grid::full(puzzle.size())[Axis::Across],
        };
        puzzle.hints().iter().for_each(|hint| sheet.mark(&Marks::of(*hint)));
        sheet
    }

    pub fn mark(&mut self, marks: &Marks) {
        for row in 0..self.puzzle.size().height {
            self.ships.insert(Axis::Across, row, marks.ships[row]);
            self.water.insert(Axis::Across, row, marks.water[row]);
        }
    }

    pub fn unknown(&self) -> Grid {
        let mut rows = Lines::default();
        for (row, cells) in rows.iter_mut().enumerate().take(self.puzzle.height()) {
            *cells = self.unknown_in(Axis::Across, row);
        }
        rows.into()
    }

    /// For each unknown cell, the supposition that a solution is wrong about it. Its ship cells
    /// come first, as one of those helps a player more than water does.
    pub fn doubts(&self, solution: &Grid) -> Vec<Hint> {
        let mut doubts: Vec<Hint> =
            self.unknown().cells().map(|cell| Hint::denying(solution, cell)).collect();
        doubts.sort_by_key(|doubt| doubt.shape != Shape::Water);
        doubts
    }

    pub fn is_complete(&self) -> bool {
        self.unknown() == Grid::default()
    }

    pub(super) fn unknown_in(&self, axis: Axis, line: usize) -> u32 {
        let cells = span(0, axis.other().lines(self.puzzle.size()));
        cells & !self.ships[axis][line] & !self.water[axis][line]
    }

    /// Whether a cell is water or off the board.
    pub(super) fn is_blocked(&self, (row, column): (usize, usize)) -> bool {
        let size = self.puzzle.size();
        row >= size.height || column >= size.width || self.water.contains(row, column)
    }

    /// Those of `marks` that may be made, and are not yet.
    pub(super) fn news(&self, marks: Marks) -> Marks {
        let markable = Marks { ships: self.markable, water: self.markable };
        marks.merge(&self.marks(), |new, old| new & !old).merge(&markable, |new, may| new & may)
    }

    pub(super) fn marks(&self) -> Marks {
        Marks { ships: self.ships[Axis::Across], water: self.water[Axis::Across] }
    }

    pub(super) fn deduction(
        &self,
        marks: Marks,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Deduction> {
        let marks = self.news(marks);
        (!marks.is_empty()).then(|| Deduction { reason: reason(), marks })
    }

    /// Looks for a broken rule that shows at a glance.
    pub(super) fn check(&self) -> Result<(), Flaw> {
        for row in 0..self.puzzle.size().height {
            let both = self.ships[Axis::Across][row] & self.water[Axis::Across][row];
            if both != 0 {
                return Err(Flaw::Both(row, both.trailing_zeros() as usize));
            }
            let below = self.ships[Axis::Across].get(row + 1).copied().unwrap_or(0);
            if let Some(column) = bits(self.ships[Axis::Across][row] & beside(below)).next() {
                return Err(Flaw::Touch(row, column));
            }
        }
        for (axis, line, clue) in self.puzzle.given_clues() {
            let ships = self.ships[axis][line].count_ones() as usize;
            if ships > clue {
                return Err(Flaw::Overfull(axis, line));
            } else if ships + (self.unknown_in(axis, line).count_ones() as usize) < clue {
                return Err(Flaw::Starved(axis, line));
            }
        }
        Ok(())
    }
}

/// The cell `step` places on from `cell`, which may be off the board.
pub(super) fn neighbour((row, column): (usize, usize), axis: Axis, step: isize) -> (usize, usize) {
    let (line, place) = axis.orient(row, column);
    axis.orient(line, place.wrapping_add_signed(step))
}
