//! What to tell a player: their mistakes, or else the next step.

use super::grid::{Grid, Shape};
use super::logic::{self, Deduction, Flaw, Sheet};
use super::puzzle::{Hint, Puzzle};
use super::search::{self, Method};
use crate::search::{Budget, Stopped};

pub(super) enum Advice {
    Unsolvable,
    /// Marks that no solution has.
    Mistakes(Vec<Hint>),
    /// Marks that no solution has together with those before them.
    Conflicts(Vec<Hint>),
    Step(Box<Deduction>),
    Complete,
    /// Every cell that is left differs between solutions.
    Ambiguous,
}

pub(super) fn advise(puzzle: &Puzzle, marks: &[Hint], budget: &Budget) -> Result<Advice, Stopped> {
    let marked = puzzle.plus(marks);
    let Some(solution) = search::find_one(&marked, budget)? else {
        return find_fault(puzzle, marks, budget);
    };
    let sheet = Sheet::new(&marked);
    if sheet.is_complete() {
        return Ok(Advice::Complete);
    }
    let deduction = match logic::simplest_deduction(&sheet, budget)? {
        None => search_for_step(&marked, &sheet, solution, budget)?,
        found => found,
    };
    Ok(deduction.map_or(Advice::Ambiguous, |deduction| Advice::Step(Box::new(deduction))))
}

/// For marks that, all together, leave no solution.
fn find_fault(puzzle: &Puzzle, marks: &[Hint], budget: &Budget) -> Result<Advice, Stopped> {
    let found = search::solve(puzzle, Method::Auto, 2, budget);
    let mut solutions = found.grids;
    if solutions.is_empty() {
        return if found.exhausted { Ok(Advice::Unsolvable) } else { Err(Stopped::Time) };
    }
    let mut has_solution = |marks: &[Hint]| -> Result<bool, Stopped> {
        budget.check()?;
        let known = solutions.iter().any(|grid| marks.iter().all(|mark| mark.is_met_by(grid)));
        if known || found.exhausted {
            return Ok(known);
        }
        let another = search::find_one(&puzzle.plus(marks), budget)?;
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
fn search_for_step(
    puzzle: &Puzzle,
    sheet: &Sheet,
    solution: Grid,
    budget: &Budget,
) -> Result<Option<Deduction>, Stopped> {
    let mut others: Vec<Grid> = Vec::new();
    let mut cells: Vec<_> = sheet.unknown().cells().collect();
    // A ship cell helps a player more than water does.
    cells.sort_by_key(|(row, column)| !solution.contains(*row, *column));
    for (row, column) in cells {
        budget.check()?;
        let cell = if solution.contains(row, column) { Shape::Water } else { Shape::Ship };
        let supposed = Hint { row, column, cell };
        if others.iter().all(|other| !supposed.is_met_by(other)) {
            match search::find_one(&puzzle.plus(&[supposed]), budget)? {
                Some(other) => others.push(other),
                None => return Ok(Some(logic::refuting(supposed, Flaw::Deep))),
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::testing::{ample, solved_puzzles};

    /// Follows the steps to their end, and gives the marks.
    fn follow(puzzle: &Puzzle) -> (Vec<Hint>, Advice) {
        let mut marks = Vec::new();
        loop {
            match advise(puzzle, &marks, &ample()).unwrap() {
                Advice::Step(step) => marks.extend(step.marks.hints()),
                end => return (marks, end),
            }
        }
    }

    #[test]
    fn steps_mark_exactly_the_cells_that_all_solutions_share() {
        for (puzzle, solutions) in solved_puzzles(15) {
            let (mut marks, end) = follow(&puzzle);
            match (end, solutions.len()) {
                (Advice::Unsolvable, 0) => continue,
                (Advice::Complete, 1) | (Advice::Ambiguous, 2..) => {}
                _ => panic!("the wrong end for {puzzle:?}"),
            }
            let hinted = |hint: &Hint| {
                puzzle.hints().iter().any(|h| (h.row, h.column) == (hint.row, hint.column))
            };
            let every = Grid::full(puzzle.size()).cells().flat_map(|(row, column)| {
                [Shape::Water, Shape::Ship].map(|cell| Hint { row, column, cell })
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
                .map(|(row, column)| Hint { row, column, cell: Shape::Water })
                .collect();
            let wrong: Vec<Hint> = marks
                .iter()
                .copied()
                .filter(|mark| !solutions.iter().any(|grid| mark.is_met_by(grid)))
                .collect();
            match advise(&puzzle, &marks, &ample()).unwrap() {
                Advice::Mistakes(found) => assert_eq!(found, wrong),
                Advice::Conflicts(found) => assert!(wrong.is_empty() && !found.is_empty()),
                _ => panic!("an empty sea passed for {puzzle:?}"),
            }
        }
    }
}
