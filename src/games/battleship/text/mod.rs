//! Shots as lines of text, boards as letters, and odds as a heat map.

mod board_marks;
mod board_text;
mod boards;
mod cell_name;
mod fleet;
mod given;
mod grammar;
mod heat_map;
mod labelled;
mod picture;
mod record;
mod ship_name;
mod shots;
#[cfg(test)]
mod tests;

pub(crate) use board_marks::{draw_snapshot, mark_at};
pub(crate) use boards::verify_boards;
pub(crate) use cell_name::read_typed_cell;
pub(crate) use fleet::read_fleet;
pub(crate) use given::{GivenShip, GivenShot, Spelling};
pub(crate) use grammar::Records;
pub(crate) use heat_map::heat_map;
pub(crate) use labelled::labelled;
pub(crate) use picture::draw;
pub(crate) use record::Record;
pub(crate) use shots::read_typed_shot;
