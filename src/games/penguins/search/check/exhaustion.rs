//! Proof by exhaustion: looking for the goal among all the reachable states, in any order.

use std::sync::Arc;

use crate::games::penguins::rules::{Expression, Rulebook};
use crate::games::penguins::search::symbolic::{Criterion, Pipeline, Saturation, Step};
use crate::search::{Budget, Stopped};

pub(super) struct Exhaustion {
    pub saturation: Saturation,
    goal: Criterion,
    /// The search for the goal among the states that the last turn reached.
    selection: Option<Pipeline>,
}

impl Exhaustion {
    pub fn new(
        book: &Arc<dyn Rulebook>,
        goal: &Expression,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut saturation = Saturation::new(book, budget)?;
        let goal = saturation.space.criterion(goal)?;
        Ok(Self { saturation, goal, selection: None })
    }

    /// Does a little more, and says whether some game reaches the goal once that is known.
    pub fn advance(&mut self) -> Result<Option<bool>, Stopped> {
        let Some(selection) = &mut self.selection else {
            if let Some(reached) = self.saturation.advance()? {
                let steps = [Step::Select(self.goal)];
                self.selection = Some(Pipeline::new(&mut self.saturation.space, reached, &steps));
            }
            return Ok(None);
        };
        let Some(found) = selection.advance(&mut self.saturation.space)? else { return Ok(None) };
        self.selection = None;
        if !self.saturation.space.is_empty(&found) {
            return Ok(Some(true));
        }
        Ok(self.saturation.is_complete().then_some(false))
    }
}
