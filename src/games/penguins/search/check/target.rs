//! Trying whole games in the simulator: random testing, to guess one that reaches the goal, and
//! shrinking, to clear one of what plays no part in that.

use std::sync::Arc;

use fastrand::Rng;

use crate::games::penguins::rules::{Choice, Expression, Rulebook, Turn};
use crate::games::penguins::search::formula::{Term, Terms};
use crate::search::{Budget, Stopped};

/// The turns that are played in one try, however many games that makes.
const GUESSED_TURNS: usize = 40_000;

/// The states that a game should end in.
pub(super) struct Target {
    book: Arc<dyn Rulebook>,
    budget: Budget,
    pub terms: Terms,
    pub goal: Term,
    /// The tries at guessing so far. It seeds each, so that a check always gives the same answer.
    tries: u64,
}

impl Target {
    pub fn new(
        book: Arc<dyn Rulebook>,
        goal: &Expression,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut terms = Terms::new(book.rules(), budget);
        let goal = terms.ground(goal, &[])?;
        Ok(Self { book, budget: budget.clone(), terms, goal, tries: 0 })
    }

    /// Whether the turns are a legal game whose last state meets the goal.
    pub fn is_reached_by(&self, turns: &[Turn]) -> bool {
        let last = self.book.replay(turns).and_then(|mut states| states.pop());
        last.is_some_and(|last| self.terms.is_true_of(self.goal, &last))
    }

    /// Tries some more random games.
    pub fn guess(&mut self, length: usize) -> Result<Option<Vec<Turn>>, Stopped> {
        self.tries += 1;
        let mut rng = Rng::with_seed(self.tries);
        for _ in 0..GUESSED_TURNS / length {
            self.budget.check()?;
            let (turns, last) = self.book.random_game(length, &mut rng);
            if self.terms.is_true_of(self.goal, &last) {
                return Ok(Some(turns));
            }
        }
        Ok(None)
    }

    /// Makes each part of each choice idle wherever the goal is still reached, until nothing
    /// changes or the budget ends.
    pub fn shrink(&self, mut turns: Vec<Turn>) -> Vec<Turn> {
        while self.simplify(&mut turns) == Ok(true) {}
        turns
    }

    /// Says whether it changed anything.
    fn simplify(&self, turns: &mut Vec<Turn>) -> Result<bool, Stopped> {
        const RESETS: [fn(&mut Choice, Choice); 6] = [
            |choice, idle| *choice = idle,
            |choice, idle| choice.card = idle.card,
            |choice, idle| choice.distance = idle.distance,
            |choice, idle| choice.step = idle.step,
            |choice, idle| choice.throw = idle.throw,
            |choice, idle| choice.face = idle.face,
        ];
        let before = turns.clone();
        for index in (0..turns.len()).rev() {
            for (seat, idle) in Choice::idle_turn().into_iter().enumerate() {
                for reset in RESETS {
                    self.budget.check()?;
                    let mut simpler = turns.clone();
                    reset(&mut simpler[index][seat], idle);
                    if simpler != *turns && self.is_reached_by(&simpler) {
                        *turns = simpler;
                    }
                }
            }
        }
        Ok(*turns != before)
    }
}
