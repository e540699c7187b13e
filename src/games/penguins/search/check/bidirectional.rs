//! A shortest game to a goal, by bidirectional breadth-first search on sets of states.
//!
//! One side grows from the start, and the other backwards from every state that meets the goal.
//! Going forwards, most of a turn's cost is in its fight, and going backwards it is in its walk. So
//! the sides go by half turns, and a turn that they meet in the middle of is nearly free. The side
//! that has spent less on its present half goes next.

use std::sync::Arc;

use super::side::Side;
use crate::games::penguins::rules::{Expression, Penguin, Rulebook, State, Turn};
use crate::games::penguins::search::successors::{step_between, turns_of};
use crate::games::penguins::search::symbolic::{Criterion, Pipeline, Space, Step};
use crate::search::{Budget, Stopped};

/// The work of listing the conceivable states, for each way that the penguins can stand.
const WORK_PER_PLACEMENT: u64 = 16;

pub(super) enum Outcome {
    Found(Vec<Turn>),
    /// None of the states that games reach meets the goal.
    ForwardClosed,
    /// No game reaches any of the states that lead to the goal.
    BackwardClosed {
        states: u128,
    },
}

enum Backward {
    /// On a large board, beginning at all is too costly.
    Waiting {
        work_to_begin: u64,
    },
    SelectingGoals(Pipeline),
    Searching(Side),
}

pub(super) struct Bidirectional {
    book: Arc<dyn Rulebook>,
    budget: Budget,
    pub space: Space,
    goal: Criterion,
    /// For each seat, at least all the penguins that can end a turn.
    bounds: Vec<Vec<Penguin>>,
    forward: Side,
    backward: Backward,
    /// The states that the forward side has seen.
    pub reached: u128,
    /// No game of this many turns or fewer reaches the goal.
    pub safe_turns: usize,
}

impl Bidirectional {
    pub fn new(
        book: &Arc<dyn Rulebook>,
        goal: &Expression,
        bounds: &[Vec<Penguin>],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let rules = book.rules();
        let mut space = Space::new(book, budget)?;
        space.allow_going_back(bounds);
        let placements = u64::from(rules.board.side).pow(2 * rules.penguins as u32);
        Ok(Self {
            book: Arc::clone(book),
            budget: budget.clone(),
            goal: space.criterion(goal)?,
            bounds: bounds.to_vec(),
            forward: Side::forward(&mut space, &State::start(rules))?,
            backward: Backward::Waiting { work_to_begin: placements * WORK_PER_PLACEMENT },
            reached: 0,
            safe_turns: 0,
            space,
        })
    }

    /// Does a little more, and gives the outcome once there is one.
    pub fn advance(&mut self) -> Result<Option<Outcome>, Stopped> {
        let backward_work = match &self.backward {
            Backward::Waiting { work_to_begin } => *work_to_begin,
            Backward::SelectingGoals(selection) => selection.work(),
            Backward::Searching(side) => side.work(),
        };
        // Only the forward side knows the first turn, whose facings are fixed.
        if self.forward.depth() < 2 || self.forward.work() <= backward_work {
            self.advance_forward()
        } else {
            self.advance_backward()
        }
    }

    pub fn advance_forward(&mut self) -> Result<Option<Outcome>, Stopped> {
        if !self.forward.advance(&mut self.space)? {
            return Ok(None);
        }
        self.reached = self.space.count(&self.forward.seen)?;
        if self.space.is_empty(self.forward.newest()) {
            return Ok(Some(Outcome::ForwardClosed));
        }
        self.meet()
    }

    pub fn advance_backward(&mut self) -> Result<Option<Outcome>, Stopped> {
        let space = &mut self.space;
        match &mut self.backward {
            Backward::Waiting { .. } => {
                let points = vec![0..=space.rules().most_points(); self.bounds.len()];
                let conceivable = space.product(&self.bounds, &points)?;
                let selection = Pipeline::new(space, conceivable, &[Step::Select(self.goal)]);
                self.backward = Backward::SelectingGoals(selection);
            }
            Backward::SelectingGoals(selection) => {
                if let Some(goals) = selection.advance(space)? {
                    self.backward = Backward::Searching(Side::backward(space, goals)?);
                }
            }
            Backward::Searching(side) => {
                if !side.advance(space)? {
                    return Ok(None);
                }
                if space.is_empty(side.newest()) {
                    return Ok(Some(Outcome::BackwardClosed { states: space.count(&side.seen)? }));
                }
                return self.meet();
            }
        }
        Ok(None)
    }

    /// Every shorter game has been ruled out, so one that is as long as both sides together must
    /// pass through the newest layer of each.
    fn meet(&mut self) -> Result<Option<Outcome>, Stopped> {
        let backward = match &self.backward {
            Backward::Searching(side) => Some(side),
            Backward::Waiting { .. } | Backward::SelectingGoals(_) => None,
        };
        let halves = self.forward.depth() + backward.map_or(0, Side::depth);
        if !halves.is_multiple_of(2) {
            return Ok(None);
        }
        let common = match backward {
            Some(side) => self.space.intersection(self.forward.newest(), side.newest())?,
            None => self.space.select_some(self.forward.newest(), self.goal)?,
        };
        let Some(middle) = self.space.pick(&common) else {
            self.safe_turns = halves / 2;
            return Ok(None);
        };

        let mut states = self.forward.retrace(&mut self.space, middle)?;
        states.reverse();
        if self.forward.depth().is_multiple_of(2) {
            states.push(middle);
        }
        if let Some(side) = backward {
            states.extend(side.retrace(&mut self.space, middle)?);
        }
        Ok(Some(Outcome::Found(self.turns_through(&states)?)))
    }

    fn turns_through(&self, states: &[State]) -> Result<Vec<Turn>, Stopped> {
        let mut steps = Vec::new();
        for pair in states.windows(2) {
            steps.push(step_between(
                &*self.book,
                pair[0],
                pair[1],
                steps.is_empty(),
                &self.budget,
            )?);
        }
        Ok(turns_of(&steps))
    }
}
