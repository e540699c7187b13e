//! Battleship: exact odds, the best shot, and checked traces of whole games.

mod boards;
mod odds;
mod operations;
mod player;
mod position;
mod rules;
mod search;
#[cfg(test)]
mod testing;
mod text;
mod trace;

use operations::{Analyze, ChooseShot, Trace, Verify};

use crate::operation::{Entry, Registration};

pub(crate) static GAME: Registration = Registration {
    name: "battleship",
    operations: &[
        Entry::of::<Analyze>(),
        Entry::of::<ChooseShot>(),
        Entry::of::<Trace>(),
        Entry::of::<Verify>(),
    ],
    text_field: None,
    shorthand: Some(rules::PRESET),
    race: None,
};
