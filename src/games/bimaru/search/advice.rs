//! What to tell a player: their mistakes, or else the next step.

use std::fmt::{self, Display};

use super::deduction::{Difficulty, Sheet, Step, Trial, direct_deduction};
use super::explain::explain;
use super::options::Method;
use super::solve::{find, find_one};
use crate::games::bimaru::rules::{Grid, Hint, Position, Puzzle};
use crate::search::{Budget, Stopped};

/// What to tell a player. It prints as a sentence for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The puzzle has no solution whatever the marks, for this reason.
    #[non_exhaustive]
    Unsolvable {
        /// A sentence that names the clue or hint at fault where it can.
        reason: String,
    },
    /// No solution has any of these marks.
    Mistakes(Vec<Hint>),
    /// Each mark fits some solution, but these fit none together with those before them.
    Conflicts(Vec<Hint>),
    /// The marks are right so far, and this is the simplest way on.
    Step(Step),
    /// Every cell is hinted or rightly marked.
    Complete,
    /// There are several solutions, and they differ in every cell that is left.
    Ambiguous,
}

impl Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable { reason } => write!(f, "The puzzle has no solution: {reason}."),
            Self::Mistakes(_) => f.write_str("No solution has these marks."),
            Self::Conflicts(_) => {
                f.write_str("No solution has these marks together with the others.")
            }
            Self::Step(step) => step.fmt(f),
            Self::Complete => f.write_str("The puzzle is solved."),
            Self::Ambiguous => f.write_str(
                "The puzzle has several solutions, and they differ in every cell that is left.",
            ),
        }
    }
}

/// Points out a player's mistakes, or else explains the simplest next step.
///
/// # Errors
///
/// If the budget ends first.
pub fn advise(position: &Position, budget: &Budget) -> Result<Advice, Stopped> {
    let marked = position.puzzle().plus(position.marks());
    let Some(solution) = find_one(&marked, budget)? else {
        return find_fault(position, budget);
    };
    let sheet = Sheet::new(&marked);
    if sheet.is_complete() {
        return Ok(Advice::Complete);
    }
    let names = position.numbering();
    if let Ok(Some(deduction)) = direct_deduction(&sheet, Difficulty::Medium) {
        return Ok(Advice::Step(Step::of(&deduction, &sheet, names)));
    }
    let trial = match Trial::find(&sheet, &solution, budget)? {
        None => search_for_trial(&marked, &sheet, &solution, budget)?,
        found => found,
    };
    Ok(trial.map_or(Advice::Ambiguous, |trial| Advice::Step(Step::of_trial(&trial, &sheet, names))))
}

/// For marks that, all together, leave no solution.
fn find_fault(position: &Position, budget: &Budget) -> Result<Advice, Stopped> {
    let puzzle = position.puzzle();
    let marks = position.marks();
    let found = find(puzzle, Method::Auto, 2, budget);
    if found.grids.is_empty() {
        return match found.stopped() {
            Some(stopped) => Err(stopped),
            None => {
                Ok(Advice::Unsolvable { reason: explain(puzzle, position.numbering(), budget) })
            }
        };
    }
    let has_all = found.is_exhaustive();
    let mut solutions = found.grids;
    let mut has_solution = |marks: &[Hint]| -> Result<bool, Stopped> {
        budget.check()?;
        let known = solutions.iter().any(|grid| marks.iter().all(|mark| mark.is_met_by(grid)));
        if known || has_all {
            return Ok(known);
        }
        let another = find_one(&puzzle.plus(marks), budget)?;
        solutions.extend(another);
        Ok(another.is_some())
    };
    let mut wrong = Vec::new();
    for mark in marks {
        if !has_solution(&[*mark])? {
            wrong.push(*mark);
        }
    }
    if !wrong.is_empty() {
        return Ok(Advice::Mistakes(wrong));
    }
    let mut kept = Vec::new();
    for mark in marks {
        kept.push(*mark);
        if !has_solution(&kept)? {
            wrong.extend(kept.pop());
        }
    }
    Ok(Advice::Conflicts(wrong))
}

/// A cell that all solutions agree on, though no short trial shows it.
fn search_for_trial(
    puzzle: &Puzzle,
    sheet: &Sheet,
    solution: &Grid,
    budget: &Budget,
) -> Result<Option<Trial>, Stopped> {
    let mut others: Vec<Grid> = Vec::new();
    for supposed in sheet.doubts(solution) {
        budget.check()?;
        if others.iter().all(|other| !supposed.is_met_by(other)) {
            match find_one(&puzzle.plus(&[supposed]), budget)? {
                Some(other) => others.push(other),
                None => return Ok(Some(Trial::by_search(supposed))),
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::rules::Shape;
    use crate::games::bimaru::testing::{ample, solved_puzzles};

    /// Follows the steps to their end, and gives the marks.
    fn follow(puzzle: &Puzzle) -> (Vec<Hint>, Advice) {
        let mut marks = Vec::new();
        loop {
            match advise(&Position::new(puzzle.clone(), &marks).unwrap(), &ample()).unwrap() {
                Advice::Step(step) => marks.extend(step.cells()),
                end => return (marks, end),
            }
        }
    }

    #[test]
    fn steps_mark_exactly_the_cells_that_all_solutions_share() {
        for (puzzle, solutions) in solved_puzzles(15) {
            let (mut marks, end) = follow(&puzzle);
            match (end, solutions.len()) {
                (Advice::Unsolvable { .. }, 0) => continue,
                (Advice::Complete, 1) | (Advice::Ambiguous, 2..) => {}
                _ => panic!("the wrong end for {puzzle:?}"),
            }
            let hinted = |hint: &Hint| {
                puzzle.hints().iter().any(|h| (h.row, h.column) == (hint.row, hint.column))
            };
            let every = Grid::full(puzzle.size()).cells().flat_map(|(row, column)| {
                [Shape::Water, Shape::Ship].map(|shape| Hint { row, column, shape })
            });
            let shared = every
                .filter(|hint| !hinted(hint) && solutions.iter().all(|grid| hint.is_met_by(grid)));
            marks.sort_unstable();
            assert_eq!(marks, shared.collect::<Vec<_>>(), "{puzzle:?}");
        }
    }

    #[test]
    fn mistakes_are_the_marks_that_no_solution_has() {
        for (puzzle, solutions) in solved_puzzles(15).into_iter().filter(|(_, all)| !all.is_empty())
        {
            let marks: Vec<Hint> = Grid::full(puzzle.size())
                .cells()
                .map(|(row, column)| Hint { row, column, shape: Shape::Water })
                .collect();
            let wrong: Vec<Hint> = marks
                .iter()
                .copied()
                .filter(|mark| !solutions.iter().any(|grid| mark.is_met_by(grid)))
                .collect();
            match advise(&Position::new(puzzle.clone(), &marks).unwrap(), &ample()).unwrap() {
                Advice::Mistakes(found) => assert_eq!(found, wrong),
                Advice::Conflicts(found) => assert!(wrong.is_empty() && !found.is_empty()),
                _ => panic!("an empty sea passed for {puzzle:?}"),
            }
        }
    }
}
