//! Games in words, and the names of properties.

mod game;
mod property;
