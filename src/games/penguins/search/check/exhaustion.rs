//! Proof by exhaustion: looking for the goal among all the reachable states, in any order.

use std::sync::Arc;

use crate::games::penguins::rules::{Expression, Rulebook};
use crate::games::penguins::search::symbolic::{Criterion, Pipeline, Saturation, Step};
use crate::search::{Budget, Stopped};

pub(super) struct Exhaustion {
    pub saturation: Saturation,
    goal: Criterion,
    /// The search for the goal among the states seen so far.
    selection: Option<Pipeline>,
    /// What the earlier selections have cost.
    selection_work: u64,
}

impl Exhaustion {
    pub fn new(
        book: &Arc<dyn Rulebook>,
        goal: &Expression,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut saturation = Saturation::new(book, budget)?;
        let goal = saturation.space.criterion(goal)?;
        Ok(Self { saturation, goal, selection: None, selection_work: 0 })
    }

    /// Does a little more, and says whether some game reaches the goal once that is known.
    pub fn advance(&mut self) -> Result<Option<bool>, Stopped> {
        let Some(selection) = &mut self.selection else {
            if self.saturation.advance()? && self.is_worth_selecting() {
                let seen = self.saturation.seen()?;
                let steps = [Step::Select(self.goal)];
                self.selection = Some(Pipeline::new(&mut self.saturation.space, seen, &steps));
            }
            return Ok(None);
        };
        let Some(found) = selection.advance(&mut self.saturation.space)? else { return Ok(None) };
        self.selection_work += selection.work();
        self.selection = None;
        if !self.saturation.space.is_empty(&found) {
            return Ok(Some(true));
        }
        Ok(self.saturation.is_complete().then_some(false))
    }

    /// Only the last selection is needed. Earlier ones can end a hopeless proof sooner, but an
    /// intricate claim would make them most of the work.
    fn is_worth_selecting(&self) -> bool {
        self.saturation.is_complete() || 4 * self.selection_work < self.saturation.space.work()
    }
}
