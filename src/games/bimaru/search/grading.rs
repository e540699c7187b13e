//! Grading a puzzle that someone else has made.

use super::deduction::Grade;
use super::solve::solve;
use crate::games::bimaru::rules::{Puzzle, Solution};
use crate::input::Invalid;
use crate::search::{Budget, Stopped};

/// Why a puzzle has no grade, though the budget was enough.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoGrade {
    /// It has more than one solution.
    #[error("the puzzle has more than one solution; `repair` adds the hints that leave only one")]
    Ambiguous,
    /// It is proved to have no solution.
    #[error("the puzzle has no solution: {reason}")]
    #[non_exhaustive]
    Unsolvable {
        /// A sentence that names the clue or hint at fault where it can.
        reason: String,
    },
    /// It is a variant, which the rules of grading do not cover.
    #[error(transparent)]
    Variant(Invalid),
}

/// Proves that a puzzle has one solution, and works through it as a person would.
///
/// # Errors
///
/// The outer error is the budget's end. The inner one is an answer: this puzzle has no grade.
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Result<Grade, NoGrade>, Stopped> {
    if let Err(refusal) = puzzle.require_plain() {
        return Ok(Err(NoGrade::Variant(refusal)));
    }
    let examined = examine(puzzle, budget)?;
    Ok(examined.map(|(_, grade)| grade.expect("a plain puzzle has one")))
}

/// A puzzle's only solution and, unless it is a variant, its grade.
pub(crate) fn examine(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Result<(Solution, Option<Grade>), NoGrade>, Stopped> {
    let solutions = solve(puzzle, budget);
    if let Some(stopped) = solutions.stopped() {
        return Err(stopped);
    }
    let solution = match (solutions.found(), solutions.why_unsolvable()) {
        (_, Some(reason)) => return Ok(Err(NoGrade::Unsolvable { reason: reason.into() })),
        ([only], _) => only.clone(),
        _ => return Ok(Err(NoGrade::Ambiguous)),
    };
    let is_plain = puzzle.require_plain().is_ok();
    let grade = is_plain.then(|| Grade::of(puzzle, &solution.grid, budget)).transpose()?;
    Ok(Ok((solution, grade)))
}
