//! Games in words, the language of claims, and the names of properties.

mod claim;
mod game;
mod property;
