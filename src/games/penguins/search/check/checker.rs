//! Choosing among the methods, and replaying what they find.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use utoipa::ToSchema;

use super::breadth_first::Layers;
use super::induction::Induction;
use super::{lasso, random_games};
use crate::games::penguins::rules::{Invariant, Property, Rulebook, State, Turn};
use crate::search::{Budget, HighWater, Stopped};

/// `induction` is over one penguin's states, against all that the others could do to it.
/// `search` goes through whole games, shortest first. `cycle_search` looks for a repeated state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsMethod)]
pub(crate) enum Method {
    Induction,
    Search,
    CycleSearch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Witness {
    pub turns: Vec<Turn>,
    /// For an endless game, the number of turns after which the last state was first seen.
    pub loop_from: Option<usize>,
}

/// How far a check has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub method: Method,
    /// One penguin's states for an induction, and the game's for a search.
    pub states: usize,
    /// It is proved that no counterexample has this many turns or fewer.
    pub safe_turns: usize,
}

/// One run of the checker.
pub(super) struct Checker<'a, B> {
    book: &'a B,
    budget: &'a Budget,
    report: &'a dyn Fn(Effort),
    pub effort: Effort,
}

impl<'a, B: Rulebook> Checker<'a, B> {
    pub fn new(book: &'a B, budget: &'a Budget, report: &'a dyn Fn(Effort)) -> Self {
        let effort = Effort { method: Method::Induction, states: 0, safe_turns: 0 };
        Self { book, budget, report, effort }
    }

    /// A counterexample that has been replayed, or `None` if the property is proved.
    pub fn refute(&mut self, property: Property) -> Result<Option<Witness>, Stopped> {
        match property.invariant() {
            Some(invariant) => self.refute_invariant(invariant),
            None => self.find_endless_game(),
        }
    }

    fn refute_invariant(&mut self, invariant: Invariant) -> Result<Option<Witness>, Stopped> {
        if self.prove_by_induction(invariant)? {
            return Ok(None);
        }
        self.effort = Effort { method: Method::Search, states: 0, ..self.effort };
        Ok(self.find_shortest(invariant)?.map(|turns| {
            let turns =
                random_games::shrink(turns, |turns| invariant.is_broken_by(self.book, turns));
            assert!(invariant.is_broken_by(self.book, &turns), "the counterexample is wrong");
            Witness { turns, loop_from: None }
        }))
    }

    /// A failed induction refutes nothing, but its clean rounds bound a counterexample's length.
    fn prove_by_induction(&mut self, invariant: Invariant) -> Result<bool, Stopped> {
        let mut induction = Induction::new(self.book);
        let mut memory = HighWater::new(self.budget);
        while !induction.is_closed() {
            memory.cover_unless_small(induction.bytes())?;
            induction.advance(self.budget)?;
            self.effort.states = induction.len();
            if !induction.newest().all(|penguin| invariant.holds_for(penguin)) {
                return Ok(false);
            }
            self.effort.safe_turns += 1;
        }
        Ok(true)
    }

    /// Once all shorter games are known to be safe, any counterexample of the next length is a
    /// shortest one. So guessing comes first, and usually spares the largest layer.
    fn find_shortest(&mut self, invariant: Invariant) -> Result<Option<Vec<Turn>>, Stopped> {
        let mut layers = Layers::new(self.book, self.budget);
        while !layers.is_exhausted() {
            let length = self.effort.safe_turns + 1;
            if let Some(turns) = random_games::guess(self.book, invariant, length, self.budget)? {
                return Ok(Some(turns));
            }
            while layers.depth() < length {
                let found = layers.advance(invariant, |states| self.note(states))?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            self.effort.safe_turns = length;
        }
        Ok(None)
    }

    fn find_endless_game(&mut self) -> Result<Option<Witness>, Stopped> {
        self.effort.method = Method::CycleSearch;
        let found = lasso::find(self.book, self.budget, |states| self.note(states))?;
        Ok(found.map(|(turns, loop_from)| {
            let mut states = vec![State::start(self.book.rules())];
            states.extend(self.book.replay(&turns).expect("the endless game is legal"));
            assert_eq!(states[turns.len()], states[loop_from], "the loop does not close");
            Witness { turns, loop_from: Some(loop_from) }
        }))
    }

    fn note(&mut self, states: usize) {
        self.effort.states = states;
        (self.report)(self.effort);
    }
}
