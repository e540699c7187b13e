//! One penguin and its cards.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PenguinsCard)]
pub(crate) enum Card {
    Earmuffs,
    Snowshoes,
    Slingshot,
}

impl Card {
    pub const ALL: [Self; 3] = [Self::Earmuffs, Self::Snowshoes, Self::Slingshot];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = PenguinsCardCondition)]
pub(crate) enum Condition {
    #[default]
    Held,
    Armed,
    Used,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCards)]
pub(crate) struct Cards {
    pub earmuffs: Condition,
    pub snowshoes: Condition,
    pub slingshot: Condition,
}

impl Cards {
    pub fn is_armed(self, card: Card) -> bool {
        self[card] == Condition::Armed
    }

    /// Arms the card if it is held.
    pub fn arm(&mut self, card: Card) {
        if self[card] == Condition::Held {
            self[card] = Condition::Armed;
        }
    }

    /// Uses the card if it is armed, and says whether it was.
    pub fn spend(&mut self, card: Card) -> bool {
        let armed = self.is_armed(card);
        if armed {
            self[card] = Condition::Used;
        }
        armed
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

impl IndexMut<Card> for Cards {
    fn index_mut(&mut self, card: Card) -> &mut Condition {
        match card {
            Card::Earmuffs => &mut self.earmuffs,
            Card::Snowshoes => &mut self.snowshoes,
            Card::Slingshot => &mut self.slingshot,
        }
    }
}

/// A penguin without its points, which no phase of a turn reads.
///
/// `cell`, `stunned` and `health` are kept apart, as in the Spin model: that they agree is what
/// the checker proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Penguin {
    pub cell: Option<Cell>,
    pub facing: Direction,
    pub health: i8,
    pub stunned: bool,
    pub cards: Cards,
}

impl Penguin {
    pub const FULL_HEALTH: i8 = 3;

    pub fn at_start(board: Board, seat: usize) -> Self {
        Self {
            cell: Some(board.home(seat)),
            facing: Direction::ALL[seat],
            health: Self::FULL_HEALTH,
            stunned: false,
            cards: Cards::default(),
        }
    }

    pub fn turned(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    pub fn hurt(self, damage: u8) -> Self {
        Self { health: self.health.saturating_sub_unsigned(damage), ..self }
    }

    /// `crowd` is the number of others on its cell.
    pub fn can_throw(self, crowd: u8) -> bool {
        self.cell.is_some() && crowd == 0
    }

    pub fn can_be_hit(self) -> bool {
        self.cell.is_some() && !self.stunned
    }
}
