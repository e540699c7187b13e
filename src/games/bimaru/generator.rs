//! Puzzles with one solution, of a given grade, with no needless hint.

use fastrand::Rng;

use super::grid::Grid;
use super::layout::Layout;
use super::logic::{self, Difficulty};
use super::puzzle::{Hint, Puzzle, Setup};
use super::{contradiction, search};
use crate::input::Size;
use crate::search::{Budget, Stopped};

/// A grade that so many layouts in a row do not give is taken to be out of the board's reach.
pub(super) const LAYOUTS: usize = 1000;
/// The search that a round of pruning a hard puzzle's hints may take, in nodes times lines.
const PRUNING_WORK: usize = 40_000_000;
const PRUNING_ROUNDS: usize = 3;

pub(crate) struct Order {
    pub size: Size,
    /// Longest first.
    pub fleet: Vec<usize>,
    pub difficulty: Difficulty,
    pub hidden_clues: usize,
}

pub(super) struct Made {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// It is proved that no hint can go.
    pub minimal: bool,
}

pub(super) enum Failure {
    /// Proved, with the reason.
    Impossible(String),
    GradeNotFound,
    Stopped,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(super) fn generate(order: &Order, rng: &mut Rng, budget: &Budget) -> Result<Made, Failure> {
    let Order { size, fleet, .. } = order;
    if let Some(reason) = contradiction::fleet_too_big(fleet, *size) {
        return Err(Failure::Impossible(reason));
    }
    let mut layout = Layout::new(*size, fleet, rng, budget)?.ok_or_else(|| {
        Failure::Impossible(format!("no layout on a {size} board keeps these ships apart"))
    })?;
    for _ in 0..LAYOUTS {
        budget.check()?;
        let solution = layout.stir(rng);
        let puzzle =
            add_hints(clues(order, &solution, rng), &solution, order.difficulty, rng, budget)?;
        let (puzzle, minimal) = prune(puzzle, order.difficulty, rng, budget)?;
        if logic::grade(&puzzle, budget)? == order.difficulty {
            return Ok(Made { puzzle, solution, minimal });
        }
    }
    Err(Failure::GradeNotFound)
}

fn clues(order: &Order, solution: &Grid, rng: &mut Rng) -> Puzzle {
    let mut setup = Setup::solved_by(solution, order.size, &order.fleet);
    let clues = setup.rows.iter_mut().chain(&mut setup.columns);
    for clue in rng.choose_multiple(clues, order.hidden_clues) {
        *clue = None;
    }
    Puzzle::new(setup).expect("the size and fleet were checked")
}

/// Shows a cell wherever the rules get stuck, until they reach the end.
fn add_hints(
    mut puzzle: Puzzle,
    solution: &Grid,
    level: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Puzzle, Stopped> {
    /// Ship cells say more than water, so they make for fewer hints.
    const SHARE_OF_SHIP_CELLS: f32 = 0.8;
    loop {
        let unknown = logic::worked(&puzzle, level, budget)?.unknown();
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
/// among fewer. Also gives whether each one left is proved needed.
fn prune(
    mut puzzle: Puzzle,
    level: Difficulty,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Puzzle, bool), Stopped> {
    let mut undecided = puzzle.hints().to_vec();
    rng.shuffle(&mut undecided);
    let lines = puzzle.size().height + puzzle.size().width;
    // The fewer hints are in doubt, the longer each one's search may be.
    for _ in 0..PRUNING_ROUNDS {
        let doubted = undecided.len();
        let nodes = (PRUNING_WORK / lines / doubted.max(1)) as u64;
        for dropped in std::mem::take(&mut undecided) {
            let fewer =
                puzzle.with_hints(puzzle.hints().iter().copied().filter(|hint| *hint != dropped));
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
    Ok((puzzle, undecided.is_empty()))
}

/// Whether a puzzle has one solution and at most this grade; `None` if `nodes` do not tell.
fn suffices(
    puzzle: &Puzzle,
    level: Difficulty,
    nodes: u64,
    budget: &Budget,
) -> Result<Option<bool>, Stopped> {
    if level < Difficulty::Hard {
        return Ok(Some(logic::worked(puzzle, level, budget)?.is_complete()));
    }
    let found = search::solve_within(puzzle, 2, nodes, budget);
    budget.check()?;
    Ok((found.exhausted || found.grids.len() == 2).then_some(found.grids.len() == 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::puzzle::STANDARD_FLEET;
    use crate::games::bimaru::search::Method;
    use crate::games::bimaru::testing::ample;

    fn make(
        height: usize,
        width: usize,
        fleet: &[usize],
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Made, Failure> {
        let order = Order {
            size: Size { height, width },
            fleet: fleet.to_vec(),
            difficulty,
            hidden_clues: seed as usize % 3,
        };
        generate(&order, &mut Rng::with_seed(seed), &ample())
    }

    #[test]
    fn a_puzzle_is_unique_and_needs_every_hint_for_its_grade() {
        let solutions = |puzzle: &Puzzle| search::solve(puzzle, Method::Auto, 2, &ample()).grids;
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            for seed in 0..9 {
                let made = make(9, 11, &STANDARD_FLEET, difficulty, seed).ok().unwrap();
                let puzzle = &made.puzzle;
                assert!(made.minimal && solutions(puzzle) == [made.solution]);
                assert_eq!(puzzle.given_clues().count(), 20 - seed as usize % 3);
                assert_eq!(logic::grade(puzzle, &ample()), Ok(difficulty));
                for dropped in puzzle.hints() {
                    let fewer = puzzle
                        .with_hints(puzzle.hints().iter().copied().filter(|hint| hint != dropped));
                    assert!(
                        solutions(&fewer).len() > 1
                            || logic::grade(&fewer, &ample()).unwrap() > difficulty
                    );
                }
            }
        }
    }

    #[test]
    fn a_crowded_fleet_is_placed_and_one_that_cannot_fit_is_refused() {
        assert!(make(7, 7, &STANDARD_FLEET, Difficulty::Easy, 0).is_ok());
        assert!(make(9, 9, &[1; 25], Difficulty::Easy, 0).is_ok());
        assert!(matches!(make(12, 12, &[1; 37], Difficulty::Easy, 0), Err(Failure::Impossible(_))));
        assert!(matches!(make(4, 4, &[1; 5], Difficulty::Easy, 0), Err(Failure::Impossible(_))));
        assert!(matches!(make(3, 3, &[4], Difficulty::Easy, 0), Err(Failure::Impossible(_))));
    }

    #[test]
    fn a_grade_that_a_tiny_board_cannot_have_ends_the_search() {
        assert!(matches!(make(2, 2, &[1], Difficulty::Hard, 0), Err(Failure::GradeNotFound)));
    }
}
