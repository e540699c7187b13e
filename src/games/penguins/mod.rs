//! Power Penguins: a simultaneous snowball fight, and a model checker for it.

mod check;
mod explore;
mod operations;
mod record;
mod rules;
mod text;

use crate::operation::{Entry, Registration};
use operations::{Check, Explore, Simulate};

pub(crate) static GAME: Registration = Registration {
    name: "penguins",
    operations: &[Entry::of::<Simulate>(), Entry::of::<Check>(), Entry::of::<Explore>()],
    text_field: None,
    shorthand: None,
    race: None,
};
