//! The claims that can be made about every game.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::choice::Turn;
use super::penguin::{Card, Penguin};
use super::settings::Rules;
use super::state::State;
use super::turn::Rulebook;

/// The claim to check. The first three are about every penguin at the end of every turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsProperty)]
#[non_exhaustive]
pub enum Property {
    /// A penguin is on the board or stunned, and not both.
    OnBoardXorStunned,
    /// A penguin is stunned exactly when its health is 0 or less.
    StunnedIffNoHealth,
    /// No card is left armed.
    CardsHeldXorUsed,
    /// Every play ends.
    GameEnds,
}

impl Property {
    pub(crate) const ALL: [Self; 4] =
        [Self::OnBoardXorStunned, Self::StunnedIffNoHealth, Self::CardsHeldXorUsed, Self::GameEnds];

    /// `None` for the one liveness property, which no single state can break.
    pub(crate) fn invariant(self) -> Option<Invariant> {
        Some(Invariant(match self {
            Self::OnBoardXorStunned => |penguin| penguin.cell.is_some() != penguin.stunned,
            Self::StunnedIffNoHealth => |penguin| penguin.stunned == (penguin.health <= 0),
            Self::CardsHeldXorUsed => {
                |penguin| !Card::ALL.into_iter().any(|card| penguin.cards.is_armed(card))
            }
            Self::GameEnds => return None,
        }))
    }
}

/// What should be true of each penguin at the end of a turn. None reads the facing.
#[derive(Clone, Copy)]
pub(crate) struct Invariant(fn(Penguin) -> bool);

impl Invariant {
    pub fn holds_for(self, penguin: Penguin) -> bool {
        self.0(penguin)
    }

    /// The first seat whose penguin breaks it.
    pub fn culprit(self, rules: &Rules, state: &State) -> Option<usize> {
        rules.seats().find(|&seat| !self.holds_for(state.penguins[seat]))
    }

    /// Whether the turns are a legal game whose last state breaks it.
    pub fn is_broken_by(self, book: &impl Rulebook, turns: &[Turn]) -> bool {
        let last = book.replay(turns).and_then(|mut states| states.pop());
        last.is_some_and(|last| self.culprit(book.rules(), &last).is_some())
    }
}
