//! A shortest game to a goal, by bidirectional breadth-first search on sets of states.
//!
//! One side grows from the start, and the other backwards from every state that meets the goal.
//! Going forwards, most of a turn's cost is in its fight, and going backwards it is in its walk. So
//! the sides go by half turns, and a turn that they meet in the middle of is nearly free. The side
//! that has spent less on its present half goes next.
//!
//! Ruling a length out takes whole layers, but one game is enough to show it. So while a layer is
//! costly, some of the work goes to probes: a few of the forward side's states, played on until
//! they could meet the other side in a game of the next length.

use std::sync::Arc;

use super::side::Side;
use crate::games::penguins::rules::{Expression, Penguin, Rulebook, State, Turn};
use crate::games::penguins::search::successors::{step_between, turns_of};
use crate::games::penguins::search::symbolic::{Criterion, Pipeline, Space, Step};
use crate::search::{Budget, Stopped};

/// The work of listing the conceivable states, for each way that the penguins can stand.
const WORK_PER_PLACEMENT: u64 = 16;
/// A layer that costs less is not worth probing past.
const WORK_BEFORE_PROBING: u64 = 200_000;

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

impl Backward {
    fn side(&self) -> Option<&Side> {
        match self {
            Self::Searching(side) => Some(side),
            Self::Waiting { .. } | Self::SelectingGoals(_) => None,
        }
    }

    fn depth(&self) -> usize {
        self.side().map_or(0, Side::depth)
    }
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
    probe: Option<Side>,
    /// What probes have cost since the sides last grew.
    probing_work: u64,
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
            probe: None,
            probing_work: 0,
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
        let forward_work = self.forward.work();
        // Only the forward side knows the first turn, whose facings are fixed.
        if self.forward.depth() < 2 {
            self.advance_forward()
        } else if WORK_BEFORE_PROBING + 2 * self.probing_work < forward_work {
            self.advance_probe()
        } else if forward_work <= backward_work {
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

    pub fn advance_probe(&mut self) -> Result<Option<Outcome>, Stopped> {
        let work_before = self.space.work();
        let mut probe = match self.probe.take() {
            Some(probe) => probe,
            None => self.forward.probe(&mut self.space, work_before)?,
        };
        probe.advance(&mut self.space)?;
        let mut outcome = None;
        if probe.depth() + self.backward.depth() == 2 * (self.safe_turns + 1) {
            outcome = self.join(Some(&probe))?;
        } else {
            self.probe = Some(probe);
        }
        self.probing_work += self.space.work() - work_before;
        Ok(outcome)
    }

    /// Every shorter game has been ruled out, so one that is as long as both sides together must
    /// pass through the newest layer of each.
    fn meet(&mut self) -> Result<Option<Outcome>, Stopped> {
        self.probe = None;
        self.probing_work = 0;
        let halves = self.forward.depth() + self.backward.depth();
        if !halves.is_multiple_of(2) {
            return Ok(None);
        }
        let outcome = self.join(None)?;
        if outcome.is_none() {
            self.safe_turns = halves / 2;
        }
        Ok(outcome)
    }

    /// A game through the newest layers of the backward side and of `probe`, or else of the forward
    /// side, if they have a state in common.
    fn join(&mut self, probe: Option<&Side>) -> Result<Option<Outcome>, Stopped> {
        let forward = probe.unwrap_or(&self.forward);
        let common = match self.backward.side() {
            Some(backward) => self.space.intersection(forward.newest(), backward.newest())?,
            None => self.space.select_some(forward.newest(), self.goal)?,
        };
        let Some(middle) = self.space.pick(&common) else { return Ok(None) };

        let mut states = forward.retrace(&mut self.space, middle)?;
        states.reverse();
        if forward.depth().is_multiple_of(2) {
            states.push(middle);
        }
        if let Some(backward) = self.backward.side() {
            states.extend(backward.retrace(&mut self.space, middle)?);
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
