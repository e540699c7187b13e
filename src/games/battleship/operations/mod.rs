//! Battleship's requests and results as they go over the wire.

mod analyze;
mod choose_shot;
mod hide;
mod lists;
mod situation;
mod switches;
mod trace;
mod verify;
mod wire;

pub(super) use analyze::Analyze;
pub(super) use choose_shot::ChooseShot;
pub(crate) use choose_shot::{MOVE, Turn, read_turn};
pub(super) use hide::Hide;
pub(super) use switches::PRESET;
pub(super) use trace::BuildTrace;
pub(super) use verify::Verify;
