//! Finding every reachable state by saturation, without regard to how many turns each takes.
//!
//! The states within so many turns make a large diagram, since points, health and cards all use up
//! the same turns. All the states together make a small one. So the simplest kind of turn is played
//! until it adds nothing, before each turn of the next kind, and the sets stay nearly as regular as
//! the last. The order cannot change the outcome: the search ends only when a turn without
//! restrictions, played from every state, adds none.

use std::sync::Arc;

use super::pipeline::Pipeline;
use super::space::{Space, States};
use super::steps::TurnKind;
use crate::games::penguins::rules::{Rulebook, State};
use crate::search::{Budget, Stopped};

pub(crate) struct Saturation {
    pub space: Space,
    seen: States,
    count: u128,
    kind: TurnKind,
    /// `None` once every state has been seen.
    turn: Option<Pipeline>,
}

impl Saturation {
    pub fn new(book: &Arc<dyn Rulebook>, budget: &Budget) -> Result<Self, Stopped> {
        let mut space = Space::new(book, budget)?;
        // An idle first turn leads back to the start with any facings, so it is a state like others.
        let start = space.only(&State::start(book.rules()))?;
        let kind = TurnKind { cards: false, scoring: false, ..TurnKind::FORWARD };
        let turn = Some(Pipeline::new(&mut space, start, &kind.steps(book.rules().penguins)));
        Ok(Self { seen: space.nothing(), space, count: 0, kind, turn })
    }

    pub fn is_complete(&self) -> bool {
        self.turn.is_none()
    }

    /// The states that have been seen.
    pub fn count(&self) -> u128 {
        self.count
    }

    pub fn seen(&mut self) -> Result<States, Stopped> {
        self.space.copy(&self.seen)
    }

    /// Does a little of a turn, and says whether that has finished it.
    pub fn advance(&mut self) -> Result<bool, Stopped> {
        let turn = self.turn.as_mut().expect("it is not complete");
        let Some(reached) = turn.advance(&mut self.space)? else { return Ok(false) };
        let grown = self.space.absorb(&mut self.seen, reached)?;
        self.count = self.space.count(&self.seen)?;

        let (kind, from) = if !self.space.is_empty(&grown) {
            (TurnKind { scoring: false, ..self.kind }, &grown)
        } else if !self.kind.scoring {
            (TurnKind { scoring: true, ..self.kind }, &self.seen)
        } else if !self.kind.cards {
            (TurnKind { scoring: false, cards: true, ..self.kind }, &self.seen)
        } else {
            self.turn = None;
            return Ok(true);
        };
        let from = self.space.copy(from)?;
        let steps = kind.steps(self.space.rules().penguins);
        self.turn = Some(Pipeline::new(&mut self.space, from, &steps));
        self.kind = kind;
        Ok(true)
    }
}
