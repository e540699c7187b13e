//! Trying random layouts until one gives a puzzle of the grade.

use fastrand::Rng;

use super::hints::{Pruned, add_hints, prune};
use super::layout::Layout;
use super::recipe::Recipe;
use crate::games::bimaru::rules::{Grid, Puzzle, Setup, Solution, fleet_too_big};
use crate::games::bimaru::search::deduction::{Difficulty, Grade};
use crate::search::{Budget, Stopped};

/// A grade that so many layouts in a row do not give is taken to be out of the board's reach.
const LAYOUTS: usize = 1000;
/// With fewer steps of its own rules, a medium puzzle feels like an easy one.
const MEDIUM_STEPS: usize = 4;
/// A board that has given so many slighter ones is taken to have no others.
const MOST_SLIGHT_PUZZLES: usize = 40;

/// A new puzzle, with its one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Puzzle,
    solution: Solution,
    grade: Grade,
    minimal: bool,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its only solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Its grade, which is the recipe's.
    pub fn difficulty(&self) -> Difficulty {
        self.grade.difficulty()
    }

    /// Its grade in full, with its score.
    pub fn grade(&self) -> &Grade {
        &self.grade
    }

    /// Whether it is proved that dropping any hint gives a harder grade or more solutions. On a
    /// large, hard board a hint can stay in doubt.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}

/// Why a recipe gave no puzzle, though the budget was enough.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSuchPuzzle {
    /// It is proved that the fleet does not fit the board, for this reason.
    #[error("{reason}")]
    #[non_exhaustive]
    FleetDoesNotFit {
        /// A sentence for the user.
        reason: String,
    },
    /// No layout that was tried gave the grade, as happens on tiny boards. This is not a proof.
    #[error(
        "none of {LAYOUTS} layouts gave a puzzle this hard; \
         try an easier grade, a larger board, more ships or hidden clues"
    )]
    GradeNotFound,
    /// Layouts gave the grade, but none of them a score in the range. This is not a proof either.
    #[error("none of {LAYOUTS} layouts gave such a score; theirs ran from {lowest} to {highest}")]
    #[non_exhaustive]
    ScoreNotFound {
        /// The lowest score that was seen.
        lowest: u32,
        /// The highest.
        highest: u32,
    },
}

/// Makes a puzzle that has exactly one solution. The same recipe and seed give the same puzzle.
///
/// # Errors
///
/// The outer error is the budget's end. The inner one is an answer: this recipe gives no puzzle.
pub fn generate(
    recipe: &Recipe,
    seed: u64,
    budget: &Budget,
) -> Result<Result<Generated, NoSuchPuzzle>, Stopped> {
    let size = recipe.size;
    if let Some(reason) = fleet_too_big(&recipe.fleet, size) {
        return Ok(Err(NoSuchPuzzle::FleetDoesNotFit { reason }));
    }
    let grades = recipe.grades();
    // Or one seed would start every grade from the same layout. The top bits are past any `Seed`.
    let salt = grades.iter().fold(0, |salt, &grade| salt | 1 << (u64::BITS - 1 - grade as u32));
    let rng = &mut Rng::with_seed(seed ^ salt);
    let Some(mut layout) = Layout::new(size, &recipe.fleet, rng, budget)? else {
        let reason = format!("no layout on a {size} board keeps these ships apart");
        return Ok(Err(NoSuchPuzzle::FleetDoesNotFit { reason }));
    };
    let mut missed_scores = Vec::new();
    let mut slight = Vec::new();
    for &difficulty in grades.iter().cycle().take(LAYOUTS) {
        budget.check()?;
        let grid = layout.stir(rng);
        let bare = clues(recipe, &grid, rng);
        let hinted = add_hints(bare, &grid, difficulty, rng, budget)?;
        let Pruned { puzzle, minimal } = prune(hinted, difficulty, rng, budget)?;
        let grade = Grade::of(&puzzle, &grid, budget)?;
        if grade.difficulty() != difficulty {
            continue;
        }
        if !recipe.scores.contains(&grade.score()) {
            missed_scores.push(grade.score());
            continue;
        }
        let generated = Generated { puzzle, solution: Solution { size, grid }, grade, minimal };
        if recipe.asks_for_a_score() || !is_slight(&generated.grade) {
            return Ok(Ok(generated));
        }
        slight.push(generated);
        if slight.len() == MOST_SLIGHT_PUZZLES {
            break;
        }
    }
    let fullest = slight.into_iter().max_by_key(|generated| generated.grade.score());
    Ok(fullest.ok_or_else(|| match missed_scores.iter().min().zip(missed_scores.iter().max()) {
        Some((&lowest, &highest)) => NoSuchPuzzle::ScoreNotFound { lowest, highest },
        None => NoSuchPuzzle::GradeNotFound,
    }))
}

fn is_slight(grade: &Grade) -> bool {
    let medium = grade.steps().filter(|(rule, _)| rule.difficulty() == Difficulty::Medium);
    grade.difficulty() == Difficulty::Medium
        && medium.map(|(_, steps)| steps).sum::<usize>() < MEDIUM_STEPS
}

/// The puzzle with a solution's clues, less the hidden ones, and no hints.
fn clues(recipe: &Recipe, solution: &Grid, rng: &mut Rng) -> Puzzle {
    let mut setup = Setup::solved_by(solution, recipe.size, &recipe.fleet);
    let clues = setup.rows.iter_mut().chain(&mut setup.columns);
    for clue in rng.choose_multiple(clues, recipe.hidden_clues) {
        *clue = None;
    }
    Puzzle::from_setup(setup).expect("the size and fleet were checked")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::rules::STANDARD_FLEET;
    use crate::games::bimaru::search::grading::{NoGrade, grade};
    use crate::games::bimaru::search::options::Method;
    use crate::games::bimaru::search::solve::find;
    use crate::games::bimaru::testing::ample;

    fn make(
        height: usize,
        width: usize,
        fleet: &[usize],
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Generated, NoSuchPuzzle> {
        let recipe = Recipe::new(height, width).unwrap().with_fleet(fleet).unwrap();
        let recipe = recipe.with_difficulty(difficulty).with_hidden_clues(seed as usize % 3);
        generate(&recipe.unwrap(), seed, &ample()).unwrap()
    }

    #[test]
    fn a_puzzle_is_unique_and_needs_every_hint_for_its_grade() {
        let solutions = |puzzle: &Puzzle| find(puzzle, Method::Auto, 2, &ample()).grids;
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            for seed in 0..9 {
                let made = make(9, 11, &STANDARD_FLEET, difficulty, seed).unwrap();
                let puzzle = &made.puzzle;
                assert!(made.minimal && solutions(puzzle) == [made.solution.grid]);
                assert_eq!(puzzle.given_clues().count(), 20 - seed as usize % 3);
                assert_eq!(grade(puzzle, &ample()), Ok(Ok(made.grade.clone())));
                assert_eq!(made.difficulty(), difficulty);
                for dropped in puzzle.hints() {
                    match grade(&puzzle.without(*dropped), &ample()).unwrap() {
                        Ok(harder) => assert!(harder.difficulty() > difficulty),
                        Err(why) => assert_eq!(why, NoGrade::Ambiguous),
                    }
                }
            }
        }
    }

    #[test]
    fn a_crowded_fleet_is_placed_and_one_that_cannot_fit_is_refused() {
        assert!(make(7, 7, &STANDARD_FLEET, Difficulty::Easy, 0).is_ok());
        assert!(make(9, 9, &[1; 25], Difficulty::Easy, 0).is_ok());
        assert!(matches!(
            make(12, 12, &[1; 37], Difficulty::Easy, 0),
            Err(NoSuchPuzzle::FleetDoesNotFit { .. })
        ));
        assert!(matches!(
            make(4, 4, &[1; 5], Difficulty::Easy, 0),
            Err(NoSuchPuzzle::FleetDoesNotFit { .. })
        ));
        assert!(matches!(
            make(3, 3, &[4], Difficulty::Easy, 0),
            Err(NoSuchPuzzle::FleetDoesNotFit { .. })
        ));
    }

    #[test]
    fn a_grade_that_a_tiny_board_cannot_have_ends_the_search() {
        assert!(matches!(make(2, 2, &[1], Difficulty::Hard, 0), Err(NoSuchPuzzle::GradeNotFound)));
    }
}
