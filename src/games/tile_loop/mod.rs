//! Tile loop (Loopover, Sixteen): sort a grid by shifting its rows and columns round.

mod encoding;
mod exact;
mod generator;
mod operations;
mod rules;
mod short;
mod solver;
mod text;

use super::Entry;
use operations::{Cnf, Generate, Solve, Verify};

const GAME: &str = "tile-loop";

pub(super) const OPERATIONS: &[Entry] =
    &[Entry::of::<Solve>(), Entry::of::<Generate>(), Entry::of::<Verify>(), Entry::of::<Cnf>()];
