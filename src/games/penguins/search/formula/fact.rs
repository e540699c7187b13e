//! The pieces in which a formula is told a state.

use crate::games::penguins::rules::{Cards, Cell, Field, Penguin, SEATS, State};

/// A third of what there is to know about the penguin in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    Place { seat: usize, cell: Option<Cell>, stunned: bool },
    Kit { seat: usize, health: i8, cards: Cards },
    Points { seat: usize, points: u8 },
}

/// A set of the facts about a state, with a bit for each.
pub(super) type Topics = u16;

const PLACE: Topics = 1;
const KIT: Topics = 1 << SEATS;
const POINTS: Topics = 1 << (2 * SEATS);

impl Fact {
    pub fn place(seat: usize, Penguin { cell, stunned, .. }: Penguin) -> Self {
        Self::Place { seat, cell, stunned }
    }

    pub fn kit(seat: usize, Penguin { health, cards, .. }: Penguin) -> Self {
        Self::Kit { seat, health, cards }
    }

    /// The one that gives a field.
    pub(super) fn about(state: &State, seat: usize, field: Field) -> Self {
        match topic_of(0, field) {
            PLACE => Self::place(seat, state.penguins[seat]),
            KIT => Self::kit(seat, state.penguins[seat]),
            _ => Self::Points { seat, points: state.points[seat] },
        }
    }

    pub(super) fn topic(self) -> Topics {
        match self {
            Self::Place { seat, .. } => PLACE << seat,
            Self::Kit { seat, .. } => KIT << seat,
            Self::Points { seat, .. } => POINTS << seat,
        }
    }

    /// The value of a field whose [`topic_of`] is this fact's topic.
    pub(super) fn value_of(self, field: Field) -> i64 {
        match (self, field) {
            (Self::Place { cell, .. }, Field::Row) => cell.map_or(-1, |cell| cell.row.into()),
            (Self::Place { cell, .. }, Field::Column) => cell.map_or(-1, |cell| cell.column.into()),
            (Self::Place { cell, .. }, Field::OnBoard) => cell.is_some().into(),
            (Self::Place { stunned, .. }, Field::Stunned) => stunned.into(),
            (Self::Kit { health, .. }, Field::Health) => health.max(0).into(),
            (Self::Kit { cards, .. }, Field::Card(card)) => cards[card] as i64,
            (Self::Points { points, .. }, Field::Points) => points.into(),
            _ => unreachable!("{self:?} does not give {field:?}"),
        }
    }
}

pub(super) fn topic_of(seat: usize, field: Field) -> Topics {
    match field {
        Field::Row | Field::Column | Field::OnBoard | Field::Stunned => PLACE << seat,
        Field::Health | Field::Card(_) => KIT << seat,
        Field::Points => POINTS << seat,
    }
}
