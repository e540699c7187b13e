//! What a penguin may choose in a turn.

use std::array;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::board::{Direction, SEATS};
use super::penguin::{Card, Cards, Condition};

const CARDS: [Option<Card>; 4] =
    [None, Some(Card::Earmuffs), Some(Card::Snowshoes), Some(Card::Slingshot)];

/// What one penguin does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PenguinsChoice)]
pub struct Choice {
    /// The card to arm. One that is not held does nothing.
    pub card: Option<Card>,
    /// How far to move along the present facing, up to 5.
    #[schema(maximum = 5)]
    pub distance: u8,
    /// Where snowshoes lead, if they are armed.
    pub step: Direction,
    /// Where the ball goes. An armed slingshot turns it 45° clockwise.
    pub throw: Direction,
    /// The facing for the next turn's move.
    pub face: Direction,
}

/// A choice for each seat.
pub(crate) type Turn = [Choice; SEATS];

impl Choice {
    pub(crate) const MAX_DISTANCE: u8 = 5;

    /// A turn in which each penguin stays put and, if it is at home, throws at the drift.
    pub(crate) fn idle_turn() -> Turn {
        array::from_fn(|seat| Self {
            card: None,
            distance: 0,
            step: Direction::North,
            throw: Direction::ALL[(SEATS - seat) % SEATS],
            face: Direction::ALL[seat],
        })
    }

    pub(crate) fn random(rng: &mut Rng) -> Self {
        let [step, throw, face] = array::from_fn(|_| Direction::ALL[rng.u8(..4) as usize]);
        let card = CARDS[rng.u8(..4) as usize];
        let distance = rng.u8(..=Self::MAX_DISTANCE);
        Self { card, distance, step, throw, face }
    }

    pub(crate) fn walk(self) -> Walk {
        Walk { card: self.card, distance: self.distance, step: self.step }
    }

    pub(crate) fn with_walk(self, Walk { card, distance, step }: Walk) -> Self {
        Self { card, distance, step, ..self }
    }
}

/// The part of a choice that is played before the penguins meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Walk {
    pub card: Option<Card>,
    pub distance: u8,
    pub step: Direction,
}

impl Walk {
    /// All but those that play a card which is not held, or name a step with no snowshoes to take
    /// it: they only repeat others. Standing still comes first.
    pub fn all_with(cards: Cards) -> Vec<Self> {
        let mut walks = Vec::new();
        for card in CARDS {
            if card.is_some_and(|card| cards[card] != Condition::Held) {
                continue;
            }
            let takes_a_step = card == Some(Card::Snowshoes) || cards.is_armed(Card::Snowshoes);
            let steps = if takes_a_step { &Direction::ALL[..] } else { &Direction::ALL[..1] };
            for distance in 0..=Choice::MAX_DISTANCE {
                walks.extend(steps.iter().map(|&step| Self { card, distance, step }));
            }
        }
        walks
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        CARDS.into_iter().flat_map(|card| {
            (0..=Choice::MAX_DISTANCE)
                .flat_map(move |distance| Direction::ALL.map(|step| Self { card, distance, step }))
        })
    }
}
