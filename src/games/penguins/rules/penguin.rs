//! One penguin and its cards.

use std::ops::Index;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::board::{Board, Cell, Direction};

/// A card, of which each penguin can play each once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsCard)]
#[non_exhaustive]
pub enum Card {
    /// Adds 1 health.
    Earmuffs,
    /// Takes one more step after the move.
    Snowshoes,
    /// Throws on a diagonal.
    Slingshot,
}

impl Card {
    pub(crate) const ALL: [Self; 3] = [Self::Earmuffs, Self::Snowshoes, Self::Slingshot];
}

/// What has become of a card.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsCardCondition)]
#[non_exhaustive]
pub enum Condition {
    /// It has not been played.
    #[default]
    Held,
    /// It has been played, and has yet to take effect.
    Armed,
    /// It has taken effect.
    Used,
}

/// The condition of each of a penguin's cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCards)]
pub struct Cards {
    pub(crate) earmuffs: Condition,
    pub(crate) snowshoes: Condition,
    pub(crate) slingshot: Condition,
}

impl Cards {
    pub(crate) fn is_armed(self, card: Card) -> bool {
        self[card] == Condition::Armed
    }

    /// Arms the card if it is held.
    pub(crate) fn arm(&mut self, card: Card) {
        if self[card] == Condition::Held {
            self.set(card, Condition::Armed);
        }
    }

    /// Uses the card if it is armed, and says whether it was.
    pub(crate) fn spend(&mut self, card: Card) -> bool {
        let armed = self.is_armed(card);
        if armed {
            self.set(card, Condition::Used);
        }
        armed
    }

    fn set(&mut self, card: Card, condition: Condition) {
        match card {
            Card::Earmuffs => self.earmuffs = condition,
            Card::Snowshoes => self.snowshoes = condition,
            Card::Slingshot => self.slingshot = condition,
        }
    }
}

impl Index<Card> for Cards {
    type Output = Condition;

    fn index(&self, card: Card) -> &Condition {
        match card {
            Card::Earmuffs => &self.earmuffs,
            Card::Snowshoes => &self.snowshoes,
            Card::Slingshot => &self.slingshot,
        }
    }
}

/// A penguin without its points, which no phase of a turn reads.
///
/// `cell`, `stunned` and `health` are kept apart, as in the Spin model: that they agree is what
/// the checker proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Penguin {
    /// `None` while it is off the board.
    pub cell: Option<Cell>,
    /// The direction of its next move.
    pub facing: Direction,
    /// It starts at 3, and can fall below 0.
    pub health: i8,
    /// It can neither move nor be hit.
    pub stunned: bool,
    /// Index it with a [`Card`].
    pub cards: Cards,
}

impl Penguin {
    pub(crate) const FULL_HEALTH: i8 = 3;

    pub(crate) fn at_start(board: Board, seat: usize) -> Self {
        Self {
            cell: Some(board.home(seat)),
            facing: Direction::ALL[seat],
            health: Self::FULL_HEALTH,
            stunned: false,
            cards: Cards::default(),
        }
    }

    pub(crate) fn turned(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    /// With a health below 0 taken as 0, which no rule or claim tells from it.
    pub(crate) fn normalised(self) -> Self {
        Self { health: self.health.max(0), ..self }
    }

    pub(crate) fn hurt(self, damage: u8) -> Self {
        Self { health: self.health.saturating_sub_unsigned(damage), ..self }
    }

    /// `crowd` is the number of others on its cell.
    pub(crate) fn can_throw(self, crowd: u8) -> bool {
        self.cell.is_some() && crowd == 0
    }

    pub(crate) fn can_be_hit(self) -> bool {
        self.cell.is_some() && !self.stunned
    }
}
