//! Measuring the formula, and writing it.

use std::fmt::Write;

use super::clauses::{Clauses, Full, Literal};
use super::encoding::Encoding;
use crate::games::bimaru::rules::{Grid, Puzzle, Solution};
use crate::input::{Invalid, Size};

const MOST_MEGABYTES: usize = 32;

/// A formula in DIMACS that is satisfiable exactly when the puzzle has a solution other than those
/// `excluded`. Variable 1 + row * width + column holds if that cell is a ship cell.
///
/// # Errors
///
/// If the text would pass 32 MB.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::testing::{solved_puzzles, solved_variants, sorted};

    /// The grids of its models, by CaDiCaL.
    fn models(formula: &Formula) -> Vec<Grid> {
        let text = formula.dimacs();
        assert_eq!(text.len(), formula.bytes());
        let mut solver: cadical::Solver = cadical::Solver::new();
        for line in text.lines().filter(|line| !line.starts_with(['c', 'p'])) {
            let literals = line.split(' ').map(|word| word.parse::<Literal>().unwrap());
            solver.add_clause(literals.take_while(|literal| *literal != 0));
        }
        let size = formula.size();
        let variable = |(row, column)| (1 + row * size.width + column) as Literal;
        let mut grids = Vec::new();
        while solver.solve().unwrap() {
            let holds = |cell: &(usize, usize)| solver.value(variable(*cell)) == Some(true);
            let grid: Grid = Grid::full(size).cells().filter(holds).collect();
            solver.add_clause(grid.cells().map(|cell| -variable(cell)));
            grids.push(grid);
        }
        sorted(grids)
    }

    #[test]
    fn its_models_are_the_solutions_that_are_not_excluded() {
        for (puzzle, mut solutions) in [solved_puzzles(20), solved_variants(40)].concat() {
            let excluded = solutions.split_off(solutions.len() - solutions.len() / 3);
            let formula = Formula::new(puzzle.clone(), excluded).unwrap();
            assert!(models(&formula) == solutions, "{puzzle:?}");
        }
    }
}
