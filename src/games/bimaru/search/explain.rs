//! Saying why a puzzle has no solution, by looking for the hint or the number to blame.

use super::portfolio;
use crate::games::bimaru::rules::{Numbering, Puzzle, plain_contradiction};
use crate::search::Budget;

/// How many of each are tried, and the work allowed for each.
const SUSPECTS: usize = 40;
const NODES: u64 = 2000;

/// The reason for a puzzle that a search has proved unsolvable. If the budget ends first, the
/// reason is only less precise.
pub(crate) fn explain(puzzle: &Puzzle, names: Numbering, budget: &Budget) -> String {
    if let Some(reason) = plain_contradiction(puzzle, names) {
        return reason;
    }
    let is_quickly_solved = |looser: Puzzle| {
        budget.check().is_ok() && !portfolio::search(&looser, 1, NODES, budget).grids.is_empty()
    };
    let mut suspects = puzzle.hints().iter().take(SUSPECTS);
    let mut numbers = puzzle.variants().numbers.iter().take(SUSPECTS);
    if let Some(hint) = suspects.find(|suspect| is_quickly_solved(puzzle.without(**suspect))) {
        let shape = hint.shape;
        let place = names.cell(hint.cell());
        format!("no layout meets every hint; there is one without the {shape} hint at {place}")
    } else if !puzzle.hints().is_empty() && is_quickly_solved(puzzle.with_only([])) {
        "the clues and the fleet can be met, but not with these hints; check the hints".into()
    } else if let Some(number) = numbers.find(|it| is_quickly_solved(puzzle.without_number(**it))) {
        let place = names.cell(number.cell());
        format!("no layout meets every number; there is one without the number at {place}")
    } else if let Some(variant) = puzzle.variants().first_in_use() {
        format!(
            "no layout of the fleet meets the clues and the {variant}; \
             check them against the source"
        )
    } else {
        "no layout of the fleet meets all the clues and hints; check them against the source".into()
    }
}
