//! Choosing a puzzle's hints: adding them until it can be solved, then pruning the needless ones.

use fastrand::Rng;

use crate::games::bimaru::rules::{Grid, Hint, Puzzle};
use crate::games::bimaru::search::deduction::{Difficulty, worked};
use crate::games::bimaru::search::portfolio;
use crate::search::{Budget, Stopped};

/// The search that a round of pruning a hard puzzle's hints may take, in nodes times lines.
const PRUNING_WORK: usize = 40_000_000;
const PRUNING_ROUNDS: usize = 3;

pub(super) struct Pruned {
    pub puzzle: Puzzle,
    /// Each hint that is left is proved needed.
    pub minimal: bool,
}

/// Shows a cell wherever the rules get stuck, until they reach the end.
pub(super) fn add_hints(
    mut puzzle: Puzzle,
    solution: &Grid,
    level: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Puzzle, Stopped> {
    /// Ship cells say more than water, so they make for fewer hints.
    const SHARE_OF_SHIP_CELLS: f32 = 0.8;
    loop {
        let unknown = worked(&puzzle, level, budget)?.unknown();
        let (ships, water): (Vec<_>, Vec<_>) =
            unknown.cells().partition(|(row, column)| solution.contains(*row, *column));
        let show_ship = water.is_empty() || (!ships.is_empty() && rng.f32() < SHARE_OF_SHIP_CELLS);
        let Some(cell) = rng.choice(if show_ship { ships } else { water }) else {
            return Ok(puzzle);
        };
        budget.check()?;
        puzzle = puzzle.plus(&[Hint::shown_by(solution, cell)]);
    }
}

/// Drops every hint that the grade can do without. A hint that is needed among many is needed
/// among fewer, so a hint that is once proved needed is not tried again.
pub(super) fn prune(
    mut puzzle: Puzzle,
    level: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Pruned, Stopped> {
    let mut undecided = puzzle.hints().to_vec();
    rng.shuffle(&mut undecided);
    let lines = puzzle.size().height + puzzle.size().width;
    // The fewer hints are in doubt, the longer each one's search may be.
    for _ in 0..PRUNING_ROUNDS {
        let doubted = undecided.len();
        let nodes = (PRUNING_WORK / lines / doubted.max(1)) as u64;
        for dropped in std::mem::take(&mut undecided) {
            let fewer = puzzle.without(dropped);
            match suffices(&fewer, level, nodes, budget)? {
                Some(true) => puzzle = fewer,
                Some(false) => {}
                None => undecided.push(dropped),
            }
        }
        if undecided.len() == doubted {
            break;
        }
    }
    Ok(Pruned { puzzle, minimal: undecided.is_empty() })
}

/// Whether a puzzle has one solution and at most this grade; `None` if `nodes` do not tell.
fn suffices(
    puzzle: &Puzzle,
    level: Difficulty,
    nodes: u64,
    budget: &Budget,
) -> Result<Option<bool>, Stopped> {
    if level < Difficulty::Hard {
        return Ok(Some(worked(puzzle, level, budget)?.is_complete()));
    }
    let found = portfolio::search(puzzle, 2, nodes, budget);
    if let Some(stopped) = found.stopped() {
        return Err(stopped);
    }
    budget.check()?;
    let is_settled = found.is_exhaustive() || found.grids.len() == 2;
    Ok(is_settled.then_some(found.grids.len() == 1))
}
