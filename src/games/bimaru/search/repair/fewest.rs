//! First any hints that are enough, and then fewer for as long as there are.

use std::collections::HashMap;

use super::hitting_set::{self, Cell, frequencies};
use super::rivals::{Rivals, cell_at};
use crate::games::bimaru::rules::{Grid, Hint, Puzzle, Solution, violations};
use crate::games::bimaru::search::portfolio::{self, UNLIMITED};
use crate::games::bimaru::search::solve::find_one;
use crate::search::{Budget, Stopped};

/// The work that a search may take where another hint would do in place of its answer.
const QUICK_WORK: u64 = 20_000;
/// How many solutions are compared, to pick one.
const CANDIDATES: usize = 1000;

/// A puzzle with one solution, which was made by adding hints to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repaired {
    puzzle: Puzzle,
    solution: Solution,
    added: Vec<Hint>,
    minimal: bool,
}

impl Repaired {
    /// The puzzle, with its own hints and those that were added.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its only solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The new hints, in reading order.
    pub fn added(&self) -> &[Hint] {
        &self.added
    }

    /// Whether it is proved that no fewer hints would single this solution out.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}

/// Adds as few hints as it can, so that only one solution is left: `meant`, or else one that it
/// picks. Once it has a good answer, it spends up to half of the time left on a smaller one.
///
/// It gives `None` if the puzzle has no solution, or `meant` is not one.
///
/// # Errors
///
/// If the budget ends before it has a solution to single out, or the search is cancelled.
pub fn repair(
    puzzle: &Puzzle,
    meant: Option<&Solution>,
    budget: &Budget,
) -> Result<Option<Repaired>, Stopped> {
    let solves = |meant: &&Solution| {
        meant.size == puzzle.size() && violations(puzzle, &meant.grid).is_empty()
    };
    let grid = match meant {
        Some(_) => meant.filter(solves).map(|meant| meant.grid),
        None => pick_solution(puzzle, budget)?,
    };
    let Some(grid) = grid else { return Ok(None) };

    let mut rivals = Rivals::new(puzzle, grid, budget);
    // With all its ship cells shown, the fleet has none left for a rival to put elsewhere.
    let mut cells: Vec<Cell> = grid.cells().map(cell_at).collect();
    let minimal = match lessen(&mut cells, &mut rivals, budget) {
        Ok(()) => true,
        Err(Stopped::Cancelled) => return Err(Stopped::Cancelled),
        Err(_) => false,
    };
    cells.sort_unstable();
    let mut added = rivals.hints_at(&cells);
    added.retain(|hint| !puzzle.hints().contains(hint));
    let solution = Solution { size: puzzle.size(), grid };
    Ok(Some(Repaired { puzzle: puzzle.plus(&added), solution, added, minimal }))
}

/// The one with the rarest ship cell, since a hint there rules out the most.
fn pick_solution(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Grid>, Stopped> {
    let candidates = portfolio::search(puzzle, CANDIDATES, QUICK_WORK, budget).grids;
    if candidates.is_empty() {
        return find_one(puzzle, budget);
    }
    let shown = |grid: Grid| grid.cells().map(move |cell| Hint::shown_by(&grid, cell));
    let mut counts: HashMap<Hint, usize> = HashMap::new();
    for hint in candidates.iter().copied().flat_map(shown) {
        *counts.entry(hint).or_default() += 1;
    }
    Ok(candidates.into_iter().min_by_key(|grid| shown(*grid).map(|hint| counts[&hint]).min()))
}

/// The greedy algorithm: each hint rules out the most of the rivals that are known.
fn greedy(
    mut ship_cells: Vec<Cell>,
    rivals: &mut Rivals,
    budget: &Budget,
) -> Result<Vec<Cell>, Stopped> {
    // Hints help most when they are spread out.
    fastrand::Rng::with_seed(0).shuffle(&mut ship_cells);
    let mut cells = Vec::new();
    while !rivals.are_ruled_out_by(&cells, QUICK_WORK, budget)? {
        // Every rival lacks one of the ship cells.
        let counts = frequencies(rivals.surviving(&cells));
        let unhinted = ship_cells.iter().filter(|cell| !cells.contains(cell));
        match unhinted.max_by_key(|&&cell| counts[usize::from(cell)]) {
            Some(&cell) => cells.push(cell),
            None => break,
        }
    }
    Ok(cells)
}

/// Starts from the ship cells, and keeps `cells` enough at every step. If it ends by itself, no
/// fewer would do.
fn lessen(cells: &mut Vec<Cell>, rivals: &mut Rivals, budget: &Budget) -> Result<(), Stopped> {
    *cells = greedy(cells.clone(), rivals, budget)?;
    let budget = &budget.slice(budget.remaining() / 2);
    for index in (0..cells.len()).rev() {
        let mut fewer = cells.clone();
        fewer.remove(index);
        if rivals.are_ruled_out_by(&fewer, QUICK_WORK, budget)? {
            *cells = fewer;
        }
    }
    while let Some(most) = cells.len().checked_sub(1)
        && let Some(fewer) = hitting_set::find(&rivals.differences, most, budget)?
    {
        if rivals.are_ruled_out_by(&fewer, UNLIMITED, budget)? {
            *cells = fewer;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::testing::{ample, solved_puzzles, solved_variants};

    /// Whether some `spare` of the hints rule out all the rivals, by trying every choice.
    fn some_suffice(hints: &[Hint], spare: usize, rivals: &[Grid]) -> bool {
        let then = |(index, hint): (usize, &Hint)| {
            let left: Vec<Grid> = rivals.iter().copied().filter(|it| hint.is_met_by(it)).collect();
            left.len() < rivals.len() && some_suffice(&hints[index + 1..], spare - 1, &left)
        };
        rivals.is_empty() || (spare > 0 && hints.iter().enumerate().any(then))
    }

    #[test]
    fn the_hints_leave_one_solution_and_no_fewer_would() {
        for (puzzle, solutions) in [solved_puzzles(30), solved_variants(20)].concat() {
            let size = puzzle.size();
            let last = solutions.last().map(|&grid| Solution { size, grid });
            for meant in [None, last.as_ref()] {
                let Some(repaired) = repair(&puzzle, meant, &ample()).unwrap() else {
                    assert_eq!(solutions, []);
                    continue;
                };
                assert!(meant.is_none_or(|meant| meant == repaired.solution()));
                let grid = repaired.solution.grid;
                let solves = |other: &&Grid| violations(&repaired.puzzle, other).is_empty();
                assert_eq!(solutions.iter().filter(solves).collect::<Vec<_>>(), [&grid]);

                let rivals: Vec<Grid> =
                    solutions.iter().copied().filter(|it| *it != grid).collect();
                let hints: Vec<Hint> =
                    Grid::full(size).cells().map(|cell| Hint::shown_by(&grid, cell)).collect();
                let fewer = repaired.added.len().checked_sub(1);
                assert!(repaired.minimal, "{puzzle:?}");
                assert!(fewer.is_none_or(|fewer| !some_suffice(&hints, fewer, &rivals)));
            }
        }
    }
}
