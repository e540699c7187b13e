//! One side of a bidirectional search: breadth-first, half a turn at a time.

use std::rc::Rc;

use crate::games::penguins::rules::State;
use crate::games::penguins::search::symbolic::{Half, Pipeline, Space, States, TurnKind};
use crate::search::Stopped;

pub(super) struct Side {
    kind: TurnKind,
    /// For each number of half turns from 0: the states that take so many, and some that take
    /// fewer.
    layers: Vec<Rc<States>>,
    /// Those in the layers that are between turns.
    pub seen: States,
    next_half: Pipeline,
}

impl Side {
    pub fn forward(space: &mut Space, start: &State) -> Result<Self, Stopped> {
        let origin = space.only(start)?;
        // The start is not seen until a turn leads back to it, and frees its facings.
        let seen = space.nothing();
        Self::new(space, TurnKind::FIRST, origin, seen)
    }

    pub fn backward(space: &mut Space, goals: States) -> Result<Self, Stopped> {
        let seen = space.copy(&goals)?;
        Self::new(space, TurnKind::BACKWARD, goals, seen)
    }

    fn new(
        space: &mut Space,
        kind: TurnKind,
        origin: States,
        seen: States,
    ) -> Result<Self, Stopped> {
        let from = space.copy(&origin)?;
        let next_half = half_turn(space, from, kind, kind.halves()[0]);
        Ok(Self {
            kind: TurnKind { first: false, ..kind },
            layers: vec![Rc::new(origin)],
            seen,
            next_half,
        })
    }

    /// A side that goes on from only a few of the newest states, which `seed` chooses.
    pub fn probe(&self, space: &mut Space, seed: u64) -> Result<Self, Stopped> {
        let sample = space.sample(self.newest(), seed)?;
        let from = space.copy(&sample)?;
        let next_half = half_turn(space, from, self.kind, self.half_after(self.depth()));
        let mut layers = self.layers.clone();
        layers[self.depth()] = Rc::new(sample);
        Ok(Self { kind: self.kind, layers, seen: space.nothing(), next_half })
    }

    /// The half turns that it has finished.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn newest(&self) -> &States {
        &self.layers[self.depth()]
    }

    /// What the next layer has cost so far.
    pub fn work(&self) -> u64 {
        self.next_half.work()
    }

    /// Does a little more, and says whether that has finished a layer.
    pub fn advance(&mut self, space: &mut Space) -> Result<bool, Stopped> {
        let Some(mut layer) = self.next_half.advance(space)? else { return Ok(false) };
        let depth = self.layers.len();
        if depth.is_multiple_of(2) {
            layer = space.absorb(&mut self.seen, layer)?;
        }
        let from = space.copy(&layer)?;
        self.next_half = half_turn(space, from, self.kind, self.half_after(depth));
        self.layers.push(Rc::new(layer));
        Ok(true)
    }

    /// The states between turns on a way from `state`, which is in the newest layer, to the origin.
    /// They do not include `state` itself.
    pub fn retrace(&self, space: &mut Space, mut state: State) -> Result<Vec<State>, Stopped> {
        let opposite = TurnKind { backward: !self.kind.backward, ..self.kind };
        let mut states = Vec::new();
        for depth in (0..self.depth()).rev() {
            let mut candidates = space.copy(&self.layers[depth])?;
            // Going back is costly on a large board, and there is only one start to go back to.
            if depth >= 2 || self.kind.backward {
                let from = space.only(&state)?;
                let half = half_turn(space, from, opposite, self.half_after(depth));
                let neighbours = half.finish(space, &|_| ())?;
                candidates = space.intersection(&neighbours, &candidates)?;
            }
            state = space.pick(&candidates).expect("each layer was made from the one before");
            if depth.is_multiple_of(2) {
                states.push(state);
            }
        }
        Ok(states)
    }

    fn half_after(&self, depth: usize) -> Half {
        self.kind.halves()[depth % 2]
    }
}

fn half_turn(space: &mut Space, from: States, kind: TurnKind, half: Half) -> Pipeline {
    let steps = kind.steps_of(half, space.rules().penguins);
    Pipeline::new(space, from, &steps)
}
