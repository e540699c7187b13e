//! Tile loop (Loopover, Sixteen): sort a grid by shifting its rows and columns round.

mod encoding;
mod exact;
mod generator;
mod operations;
mod rules;
mod short;
mod solver;
mod text;

use crate::operation::{Entry, RaceEntry, Registration};
use operations::{Cnf, Generate, Solve, Verify};

pub(crate) static GAME: Registration = Registration {
    name: "tile-loop",
    operations: &[
        Entry::of::<Solve>(),
        Entry::of::<Generate>(),
        Entry::of::<Verify>(),
        Entry::of::<Cnf>(),
    ],
    text_field: Some("puzzle"),
    shorthand: None,
    race: Some(RaceEntry::of::<operations::TileLoopRace>()),
};
