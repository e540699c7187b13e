//! A variant's constraint: a line's weights, or the ship cells round a number.

use super::board::Board;
use crate::games::bimaru::rules::{Axis, Lines, MAX_SIDE, Number, Puzzle};

/// What a ship cell adds to a sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    row: u8,
    column: u8,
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
    /// No more than a line has cells, and none of weight 0.
    pub terms: Vec<Term>,
    pub total: usize,
    /// The number whose neighbours these are, unless they are a line.
    pub(super) number: Option<Number>,
    /// The lines that its cells are in, as masks.
    pub(super) rows: u32,
    pub(super) columns: u32,
}

/// The part of a sum that is still undecided.
#[derive(Default)]
pub(crate) struct Remainder {
    terms: [Term; MAX_SIDE],
    count: usize,
    /// What its ship cells must add up to. It is negative if the others have too much.
    pub missing: i32,
}

impl Remainder {
    pub fn terms(&self) -> &[Term] {
        &self.terms[..self.count]
    }

    /// What it would add up to with no water.
    pub fn most(&self) -> i32 {
        self.terms().iter().map(|term| i32::from(term.weight)).sum()
    }
}

impl Sum {
    pub(super) fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let size = puzzle.size();
        let variants = puzzle.variants();
        let mut all = Vec::new();
        if variants.weights.is_some() {
            for (axis, line, clue) in puzzle.given_clues() {
                let cells = (0..axis.other().lines(size)).map(|place| axis.orient(line, place));
                all.push(Self::new(cells.map(|cell| (cell, variants.weight(cell))), clue, None));
            }
        }
        for &number in &variants.numbers {
            let cells = number.neighbours(size).map(|cell| (cell, 1));
            all.push(Self::new(cells, number.count, Some(number)));
        }
        // A sum that has no cell and cannot be met is a plain contradiction.
        all.retain(|sum| !sum.terms.is_empty());
        all
    }

    fn new(
        cells: impl Iterator<Item = ((usize, usize), usize)>,
        total: usize,
        number: Option<Number>,
    ) -> Self {
        let mut sum = Self { terms: Vec::new(), total, number, rows: 0, columns: 0 };
        for ((row, column), weight) in cells.filter(|(_, weight)| *weight > 0) {
            sum.terms.push(Term { row: row as u8, column: column as u8, weight: weight as u8 });
            sum.rows |= 1 << row;
            sum.columns |= 1 << column;
        }
        sum
    }

    #[inline(always)]
    pub fn remainder(&self, board: &Board) -> Remainder {
        let mut rest = Remainder { missing: self.total as i32, ..Remainder::default() };
        for &term in &self.terms {
            let is_ship = term.is_in(&board.placed) | term.is_in(&board.must[Axis::Across]);
            rest.missing -= i32::from(is_ship) * i32::from(term.weight);
            // Written whether it is kept or not, since a branch here is unpredictable.
            rest.terms[rest.count % MAX_SIDE] = term;
            rest.count += usize::from(!is_ship & term.is_in(&board.free[Axis::Across]));
        }
        rest
    }
}
