//! The state between turns, and who has won.

use std::array;

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use super::board::SEATS;
use super::penguin::Penguin;
use super::settings::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub penguins: [Penguin; SEATS],
    pub points: [u8; SEATS],
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsStatus)]
#[non_exhaustive]
pub enum Status {
    /// Another turn can be played.
    Playing,
    /// A sole leader has enough points.
    Won,
    /// A shared lead has passed the limit.
    Tied,
}

impl State {
    pub fn start(rules: &Rules) -> Self {
        let penguins = array::from_fn(|seat| Penguin::at_start(rules.board, seat));
        Self { penguins, points: [0; SEATS] }
    }

    pub fn normalised(self) -> Self {
        Self { penguins: self.penguins.map(Penguin::normalised), ..self }
    }

    pub fn status(&self, rules: &Rules) -> Status {
        self.points[rules.seats()].iter().copied().fold(Lead::NOBODY, Lead::with).status(rules)
    }

    pub fn is_playing(&self, rules: &Rules) -> bool {
        self.status(rules) == Status::Playing
    }
}

/// All that victory depends on: the best score, and whether it is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lead {
    points: u8,
    shared: bool,
}

impl Lead {
    /// A lead of 0 ends no game, so it does not matter that the first penguin seems to share it.
    pub const NOBODY: Self = Self { points: 0, shared: false };

    /// The lead once another penguin's score is taken in.
    pub fn with(self, points: u8) -> Self {
        if points < self.points { self } else { Self { points, shared: points == self.points } }
    }

    pub fn status(self, rules: &Rules) -> Status {
        match self.shared {
            false if self.points >= rules.points_to_win => Status::Won,
            true if self.points > rules.tie_limit => Status::Tied,
            _ => Status::Playing,
        }
    }
}
