//! What the published variants add to a puzzle: weights, segments and numbers, in any mix.

use super::fleet::MAX_NUMBER;
use super::hint::check_cells;
use super::shape::Shape;
use crate::input::{Invalid, Size, counted};

pub(crate) const MAX_WEIGHT: usize = 99;

/// The default is a plain puzzle's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variants {
    /// By row and column: what a ship cell there adds to its lines, in place of 1.
    pub weights: Option<Vec<Vec<usize>>>,
    /// By row and column: the only shape that a ship cell there may have.
    pub segments: Option<Vec<Vec<Shape>>>,
    pub numbers: Vec<Number>,
}

/// A cell of water that says how many of its eight neighbours are ship cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number {
    pub row: usize,
    pub column: usize,
    pub count: usize,
}

impl Number {
    pub fn cell(self) -> (usize, usize) {
        (self.row, self.column)
    }

    /// Those that are on the board, in reading order.
    pub fn neighbours(self, size: Size) -> impl Iterator<Item = (usize, usize)> {
        let near = |line: usize, lines: usize| line.saturating_sub(1)..lines.min(line + 2);
        near(self.row, size.height)
            .flat_map(move |row| near(self.column, size.width).map(move |column| (row, column)))
            .filter(move |cell| *cell != self.cell())
    }
}

impl Variants {
    /// The field of the first variant in use, or `None` for a plain puzzle.
    pub fn first_in_use(&self) -> Option<&'static str> {
        let fields = [
            ("weights", self.weights.is_some()),
            ("segments", self.segments.is_some()),
            ("numbers", !self.numbers.is_empty()),
        ];
        fields.into_iter().find_map(|(name, is_used)| is_used.then_some(name))
    }

    pub fn weight(&self, (row, column): (usize, usize)) -> usize {
        self.weights.as_ref().map_or(1, |weights| weights[row][column])
    }

    pub fn segment(&self, (row, column): (usize, usize)) -> Option<Shape> {
        self.segments.as_ref().map(|segments| segments[row][column])
    }

    /// Once they are checked, which sorts the numbers.
    pub fn has_number(&self, cell: (usize, usize)) -> bool {
        self.numbers.binary_search_by_key(&cell, |number| number.cell()).is_ok()
    }

    /// Checks them against the board, and puts the numbers in reading order.
    pub(super) fn checked(mut self, size: Size) -> Result<Self, Invalid> {
        if let Some(weights) = &self.weights {
            check_table(weights, size, check_weight).map_err(|fault| fault.at("/weights"))?;
        }
        if let Some(segments) = &self.segments {
            check_table(segments, size, check_segment).map_err(|fault| fault.at("/segments"))?;
        }
        check_numbers(&self.numbers, size).map_err(|fault| fault.at("/numbers"))?;
        self.numbers.sort_unstable();
        self.numbers.dedup();
        Ok(self)
    }
}

fn check_table<T: Copy>(
    rows: &[Vec<T>],
    size: Size,
    check_cell: fn(T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    if rows.len() != size.height {
        let found = counted(rows.len(), "row");
        let detail = format!("this has {found}, but the board has {}", size.height);
        return Err(Invalid::new("wrong-size", detail));
    }
    for (row, cells) in rows.iter().enumerate() {
        if cells.len() != size.width {
            let found = counted(cells.len(), "cell");
            let detail = format!("this row has {found}, but the board is {} wide", size.width);
            return Err(Invalid::new("wrong-size", detail).at(format!("/{row}")));
        }
        for (column, cell) in cells.iter().enumerate() {
            check_cell(*cell).map_err(|fault| fault.at(format!("/{row}/{column}")))?;
        }
    }
    Ok(())
}

fn check_weight(weight: usize) -> Result<(), Invalid> {
    if weight > MAX_WEIGHT {
        let detail = format!("a weight is from 0 to {MAX_WEIGHT}, not {weight}");
        return Err(Invalid::new("out-of-range", detail));
    }
    Ok(())
}

fn check_segment(shape: Shape) -> Result<(), Invalid> {
    if shape == Shape::Ship {
        return Err(Invalid::new("invalid-value", "a segment is water or has a known shape"));
    }
    Ok(())
}

fn check_numbers(numbers: &[Number], size: Size) -> Result<(), Invalid> {
    check_cells(numbers.iter().map(|number| number.cell()), size)?;
    if let Some(index) = numbers.iter().position(|number| number.count > MAX_NUMBER) {
        let detail = format!("a count may be at most {MAX_NUMBER}");
        return Err(Invalid::new("out-of-range", detail).at(format!("/{index}/count")));
    }
    Ok(())
}
