//! Power Penguins: a simultaneous snowball fight, and a model checker for it.

mod check;
mod explore;
mod operations;
mod record;
mod rules;
mod text;

use super::Entry;
use operations::{Check, Explore, Simulate};

const GAME: &str = "penguins";

pub(super) const OPERATIONS: &[Entry] =
    &[Entry::of::<Simulate>(), Entry::of::<Check>(), Entry::of::<Explore>()];
