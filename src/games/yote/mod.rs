//! Yote: the rules under every switch, three players, and matches between them.

mod elo;
mod engine;
mod game;
mod grid;
mod moves;
mod notation;
mod operations;
mod perft;
mod players;
mod position;
mod rules;
mod state;
#[cfg(test)]
mod testing;

pub(crate) use engine::Tuner;
pub(crate) use game::{Colour, Game};
pub(crate) use perft::perft;
pub(crate) use players::{Player, PlayerKind};
pub(crate) use rules::Switches;

use crate::operation::{Entry, Registration};
use operations::{ChooseMove, PlayMatch, ShowPosition};

pub(crate) static GAME: Registration = Registration {
    name: "yote",
    operations: &[
        Entry::of::<ShowPosition>(),
        Entry::of::<ChooseMove>().also_at("/move"),
        Entry::of::<PlayMatch>(),
    ],
    text_field: None,
    shorthand: Some(rules::PRESET),
    race: None,
};
