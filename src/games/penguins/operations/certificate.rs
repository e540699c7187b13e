//! The evidence for a proof by induction, in a form that another program can confirm.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::penguins::rules::{Cards, Cell, Claim, Penguin};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCertificate)]
pub(super) struct Certificate {
    /// What is true however the seats' states are put together.
    always: String,
    /// For each seat, a set that has the start, and that no turn leads out of.
    penguins: Vec<Vec<Member>>,
}

/// One penguin at the end of a turn, facing any way and with any points.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PenguinsCertifiedState)]
struct Member {
    /// Null while it is off the board.
    cell: Option<Cell>,
    health: i8,
    stunned: bool,
    cards: Cards,
}

impl Certificate {
    pub fn of(claim: &Claim, invariant: &[Vec<Penguin>]) -> Self {
        let member = |&Penguin { cell, health, stunned, cards, .. }: &Penguin| Member {
            cell,
            health,
            stunned,
            cards,
        };
        let penguins = invariant.iter().map(|set| set.iter().map(member).collect()).collect();
        Self { always: claim.invariant_text(), penguins }
    }
}
