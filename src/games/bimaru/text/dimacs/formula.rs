//! Measuring the formula, and writing it.

use std::fmt::Write;

use super::clauses::{Clauses, Full, Literal};
use super::encoding::Encoding;
use crate::games::bimaru::rules::{Grid, Puzzle, Solution};
use crate::input::{Invalid, Size};

const MOST_MEGABYTES: usize = 48;

/// A formula in DIMACS that is satisfiable exactly when the puzzle has a solution other than those
/// `excluded`. Variable 1 + row * width + column holds if that cell is a ship cell.
///
/// # Errors
///
/// If the text would pass 48 MB.
pub fn dimacs(puzzle: &Puzzle, excluded: &[Solution]) -> Result<String, Invalid> {
    let grids = excluded.iter().map(|solution| solution.grid).collect();
    Ok(Formula::new(puzzle.clone(), grids)?.dimacs())
}

/// A formula that has been measured, and is not too large.
pub(crate) struct Formula {
    puzzle: Puzzle,
    excluded: Vec<Grid>,
    heading: String,
    clause_bytes: usize,
}

impl Formula {
    pub fn new(puzzle: Puzzle, excluded: Vec<Grid>) -> Result<Self, Invalid> {
        let mut clauses = 0;
        let mut clause_bytes = 0;
        let mut measure = |clause: &[Literal]| {
            clauses += 1;
            clause_bytes += bytes_of(clause);
            if clause_bytes > MOST_MEGABYTES << 20 { Err(Full) } else { Ok(()) }
        };
        let variables = encode(&puzzle, &excluded, &mut measure).map_err(|Full| {
            let detail = format!(
                "the formula would pass {MOST_MEGABYTES} MB; \
                 it grows with the clues, the ships and the grids to exclude"
            );
            Invalid::new("too-large", detail)
        })?;
        let size = puzzle.size();
        let heading = format!(
            "c Bimaru, {size}\n\
             c variable 1 + row * {} + column holds if that cell is a ship cell\n\
             p cnf {variables} {clauses}\n",
            size.width
        );
        Ok(Self { puzzle, excluded, heading, clause_bytes })
    }

    pub fn size(&self) -> Size {
        self.puzzle.size()
    }

    pub fn bytes(&self) -> usize {
        self.heading.len() + self.clause_bytes
    }

    pub fn dimacs(&self) -> String {
        let mut text = String::with_capacity(self.bytes());
        text.push_str(&self.heading);
        let mut print = |clause: &[Literal]| {
            clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
            text.push_str("0\n");
            Ok(())
        };
        encode(&self.puzzle, &self.excluded, &mut print).expect("the text takes any number");
        text
    }
}

/// Gives the number of variables.
fn encode(
    puzzle: &Puzzle,
    excluded: &[Grid],
    sink: &mut dyn FnMut(&[Literal]) -> Result<(), Full>,
) -> Result<Literal, Full> {
    let cells = (puzzle.height() * puzzle.width()) as Literal;
    let mut encoding = Encoding { puzzle, clauses: Clauses::new(cells, sink) };
    encoding.add_all(excluded)?;
    Ok(encoding.clauses.variables)
}

fn bytes_of(clause: &[Literal]) -> usize {
    let digits = |literal: Literal| 1 + literal.abs().ilog10() as usize;
    let with_sign_and_blank = |&literal: &Literal| digits(literal) + usize::from(literal < 0) + 1;
    clause.iter().map(with_sign_and_blank).sum::<usize>() + "0\n".len()
}
