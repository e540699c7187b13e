//! A turn as a list of steps, each of which changes a set of states.

use super::phases::Phase;

/// The name of a truth that a space can select states by.
#[derive(Clone, Copy)]
pub(crate) struct Criterion(pub(super) usize);

impl Criterion {
    /// The game goes on. Every space has this one.
    pub const PLAYING: Self = Self(0);
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Select(Criterion),
    Play { phase: Phase, seat: usize, backward: bool },
}

impl Step {
    /// Only a change of the first penguin's own spot can take a state out of its shard.
    pub(super) fn crosses_shards(self) -> bool {
        matches!(self, Self::Play { seat: 0, phase, .. } if !matches!(phase, Phase::Throw { .. }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Half {
    /// The cards and the moves. It drops the games that have ended.
    Walk,
    /// The collisions, the throws and the clean-up.
    Fight,
}

/// Which of the possible turns are played, and which way round.
#[derive(Clone, Copy)]
pub(crate) struct TurnKind {
    /// The penguins face as they do at the start. In any later turn they may face any way.
    pub first: bool,
    /// Cards may be played.
    pub cards: bool,
    /// Balls may hit.
    pub scoring: bool,
    /// It leads to the states that come before.
    pub backward: bool,
}

impl TurnKind {
    pub const FORWARD: Self = Self { first: false, cards: true, scoring: true, backward: false };
    pub const FIRST: Self = Self { first: true, ..Self::FORWARD };
    pub const BACKWARD: Self = Self { backward: true, ..Self::FORWARD };

    /// In the order in which they are played.
    pub fn halves(self) -> [Half; 2] {
        if self.backward { [Half::Fight, Half::Walk] } else { [Half::Walk, Half::Fight] }
    }

    pub fn steps(self, penguins: usize) -> Vec<Step> {
        self.halves().into_iter().flat_map(|half| self.steps_of(half, penguins)).collect()
    }

    pub fn steps_of(self, half: Half, penguins: usize) -> Vec<Step> {
        let Self { first, cards, scoring, backward } = self;
        let phases = match half {
            Half::Walk => vec![Phase::Walk { first_turn: first, cards }],
            Half::Fight => vec![Phase::Collide, Phase::Throw { scoring }, Phase::CleanUp],
        };
        let for_each_seat =
            |phase| (0..penguins).map(move |seat| Step::Play { phase, seat, backward });
        let mut steps: Vec<Step> = phases.into_iter().flat_map(for_each_seat).collect();
        if backward {
            steps.reverse();
        }
        // Walking changes no points, so either way round this can come first, and spare it work.
        if half == Half::Walk {
            steps.insert(0, Step::Select(Criterion::PLAYING));
        }
        steps
    }
}
