//! The variants' sums: a line's weights, or the ship cells round a number.
//!
//! Each is a subset-sum problem over its undecided cells. Dynamic programming finds the totals that
//! the cells before each one can reach, and those that the cells after it can complete. A cell that
//! is in no subset is water, and one that is in all of them is a ship cell.

use std::sync::Arc;

use super::board::{Board, Dead};
use crate::games::bimaru::rules::{Axis, Lines, MAX_SIDE, Puzzle};

/// A set of totals, modulo 128. Lines of digits are exact in it, and heavier ones lose only some
/// deductions, as the bounds are checked too.
type Totals = u128;

/// What a ship cell adds to a sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    pub row: u8,
    pub column: u8,
    pub weight: u8,
}

impl Term {
    pub fn cell(self) -> (usize, usize) {
        (self.row.into(), self.column.into())
    }

    fn is_in(self, rows: &Lines) -> bool {
        rows[usize::from(self.row) % MAX_SIDE] >> self.column & 1 == 1
    }
}

/// The weights of the ship cells among `terms` add up to `total`.
#[derive(Debug)]
pub(crate) struct Sum {
    /// No more than a line has, and none of weight 0.
    pub terms: Vec<Term>,
    pub total: usize,
    /// The lines that its cells are in, as masks.
    rows: u32,
    columns: u32,
}

/// A puzzle's sums, and how far they have been applied.
#[derive(Clone, Debug)]
pub(crate) struct Sums {
    all: Arc<[Sum]>,
    /// By rows, the cells that were undecided when they were last applied.
    undecided: Lines,
}

impl Sums {
    /// `None` if the puzzle has none.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let size = puzzle.size();
        let variants = puzzle.variants();
        let mut all = Vec::new();
        if variants.weights.is_some() {
            for (axis, line, clue) in puzzle.given_clues() {
                let cells = (0..axis.other().lines(size)).map(|place| axis.orient(line, place));
                all.push(Sum::new(cells.map(|cell| (cell, variants.weight(cell))), clue));
            }
        }
        for number in &variants.numbers {
            all.push(Sum::new(number.neighbours(size).map(|cell| (cell, 1)), number.count));
        }
        (!all.is_empty()).then(|| Self { all: all.into(), undecided: [u32::MAX; MAX_SIDE] })
    }

    pub fn all(&self) -> &[Sum] {
        &self.all
    }

    /// Applies each sum that has had a cell decided since the last time.
    #[inline(always)]
    pub(super) fn apply(&mut self, board: &mut Board) -> Result<(), Dead> {
        let mut rows = 0;
        let mut columns = 0;
        for row in 0..board.size.height.min(MAX_SIDE) {
            let undecided = board.free[Axis::Across][row] & !board.must[Axis::Across][row];
            let decided = self.undecided[row] ^ undecided;
            self.undecided[row] = undecided;
            rows |= u32::from(decided != 0) << row;
            columns |= decided;
        }
        for sum in self.all.iter() {
            if sum.rows & rows != 0 && sum.columns & columns != 0 {
                sum.apply(board)?;
            }
        }
        Ok(())
    }
}

impl Sum {
    fn new(cells: impl Iterator<Item = ((usize, usize), usize)>, total: usize) -> Self {
        let mut sum = Self { terms: Vec::new(), total, rows: 0, columns: 0 };
        for ((row, column), weight) in cells.filter(|(_, weight)| *weight > 0) {
            sum.terms.push(Term { row: row as u8, column: column as u8, weight: weight as u8 });
            sum.rows |= 1 << row;
            sum.columns |= 1 << column;
        }
        sum
    }

    /// Puts its undecided terms in `open`. Gives their number, and what they must add up to.
    #[inline(always)]
    pub fn remainder(&self, board: &Board, open: &mut [Term; MAX_SIDE]) -> (usize, i32) {
        let mut count = 0;
        let mut missing = self.total as i32;
        for &term in &self.terms {
            let is_ship = term.is_in(&board.placed) | term.is_in(&board.must[Axis::Across]);
            missing -= i32::from(is_ship) * i32::from(term.weight);
            // Written whether it is kept or not, since a branch here is unpredictable.
            open[count % MAX_SIDE] = term;
            count += usize::from(!is_ship & term.is_in(&board.free[Axis::Across]));
        }
        (count, missing)
    }

    #[inline(always)]
    fn apply(&self, board: &mut Board) -> Result<(), Dead> {
        let mut open = [Term::default(); MAX_SIDE];
        let (count, missing) = self.remainder(board, &mut open);
        let open = &open[..count];
        let spare = open.iter().map(|term| i32::from(term.weight)).sum::<i32>() - missing;
        if missing < 0 || spare < 0 {
            return Err(Dead);
        }

        let mut before = [0; MAX_SIDE];
        let mut reached: Totals = 1;
        for (term, before) in open.iter().zip(&mut before) {
            *before = reached;
            reached |= reached.rotate_left(term.weight.into());
        }
        let mut wanted = Totals::rotate_left(1, missing as u32);
        if reached & wanted == 0 {
            return Err(Dead);
        }
        for (term, before) in open.iter().zip(before).rev() {
            let (row, column) = term.cell();
            let weight = i32::from(term.weight);
            let wanted_with_it = wanted.rotate_right(term.weight.into());
            if before & wanted_with_it == 0 || weight > missing {
                board.flood(Axis::Across, row, 1 << column);
            } else if before & wanted == 0 || weight > spare {
                board.fill(Axis::Across, row, 1 << column);
            }
            wanted |= wanted_with_it;
        }
        Ok(())
    }
}
