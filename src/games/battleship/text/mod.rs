//! Shots as lines of text, boards as letters, and odds as a heat map.

mod boards;
mod grammar;
mod heat_map;
mod picture;
mod shots;

pub(crate) use boards::verify_boards;
pub(crate) use grammar::ShotLists;
pub(crate) use heat_map::heat_map;
pub(crate) use picture::draw;
