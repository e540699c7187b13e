//! Saying why a puzzle has no solution, by looking for the hint to blame.

use super::portfolio;
use crate::games::bimaru::rules::{Puzzle, plain_contradiction};
use crate::search::Budget;

/// How many hints are tried, and the work allowed for each.
const SUSPECTS: usize = 40;
const NODES: u64 = 2000;

/// The reason for a puzzle that a search has proved unsolvable. If the budget ends first, the
/// reason is only less precise.
pub(super) fn explain(puzzle: &Puzzle, budget: &Budget) -> String {
    if let Some(reason) = plain_contradiction(puzzle) {
        return reason;
    }
    let is_quickly_solved = |looser: Puzzle| {
        budget.check().is_ok() && !portfolio::search(&looser, 1, NODES, budget).grids.is_empty()
    };
    let mut suspects = puzzle.hints().iter().take(SUSPECTS);
    if let Some(hint) = suspects.find(|suspect| is_quickly_solved(puzzle.without(**suspect))) {
        let shape = hint.shape;
        let place = hint.place();
        format!("no layout meets every hint; there is one without the {shape} hint at {place}")
    } else if !puzzle.hints().is_empty() && is_quickly_solved(puzzle.with_only([])) {
        "the clues and the fleet can be met, but not with these hints; check the hints".into()
    } else {
        "no layout of the fleet meets all the clues and hints; check them against the source".into()
    }
}
