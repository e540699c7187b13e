//! Games in words, and the names of properties.

mod game;
mod property;
mod words;

pub(super) use words::counted;
