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

use super::Entry;

const GAME: &str = "battleship";

pub(super) const OPERATIONS: &[Entry] = &[
    Entry::of::<Analyze>(),
    Entry::of::<ChooseShot>(),
    Entry::of::<Trace>(),
    Entry::of::<Verify>(),
];
