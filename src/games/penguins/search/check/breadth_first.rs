//! Breadth-first search through the game's states.

use rustc_hash::FxHashSet;

use crate::games::penguins::rules::{Invariant, Rulebook, State, Turn};
use crate::games::penguins::search::successors::{Step, successors, turns_of};
use crate::search::{Budget, HighWater, Stopped};

/// Covers a visit, and its entry in the set while that is being moved to a larger table.
const BYTES_PER_STATE: usize = size_of::<Visit>() + 4 * size_of::<State>();

struct Visit {
    state: State,
    /// The visit before, and the step from it. The start has none.
    from: Option<(usize, Step)>,
}

pub(super) struct Layers<'a, B> {
    book: &'a B,
    budget: &'a Budget,
    memory: HighWater,
    /// The start is not in here until a turn leads back to it and frees its facings.
    seen: FxHashSet<State>,
    visits: Vec<Visit>,
    expanded: usize,
    depth: usize,
}

impl<'a, B: Rulebook> Layers<'a, B> {
    pub fn new(book: &'a B, budget: &'a Budget) -> Self {
        let visits = vec![Visit { state: State::start(book.rules()), from: None }];
        let memory = HighWater::new(budget);
        let seen = FxHashSet::default();
        Self { book, budget, memory, seen, visits, expanded: 0, depth: 0 }
    }

    /// Every game of this many turns has been looked at.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn is_exhausted(&self) -> bool {
        self.expanded == self.visits.len()
    }

    /// Goes one turn deeper, or as far as a game that breaks the invariant.
    pub fn advance(
        &mut self,
        invariant: Invariant,
        mut note_states: impl FnMut(usize),
    ) -> Result<Option<Vec<Turn>>, Stopped> {
        let rules = self.book.rules();
        let mut meter = self.budget.meter();
        let layer = self.expanded..self.visits.len();
        for index in layer.clone() {
            for (step, state) in successors(self.book, self.visits[index].state, index == 0) {
                meter.tick()?;
                if invariant.culprit(rules, &state).is_some() {
                    return Ok(Some(self.game_ending_with(index, step)));
                }
                if state.is_playing(rules) && self.seen.insert(state) {
                    self.memory.cover(self.seen.len() * BYTES_PER_STATE)?;
                    self.visits.push(Visit { state, from: Some((index, step)) });
                }
            }
            note_states(self.seen.len());
        }
        self.expanded = layer.end;
        self.depth += 1;
        Ok(None)
    }

    fn game_ending_with(&self, index: usize, last: Step) -> Vec<Turn> {
        let back = std::iter::successors(Some((index, last)), |&(at, _)| self.visits[at].from);
        let mut steps: Vec<Step> = back.map(|(_, step)| step).collect();
        steps.reverse();
        turns_of(&steps)
    }
}
