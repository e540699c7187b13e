//! Battleship's requests and results as they go over the wire.

mod analyze;
mod choose_shot;
mod lists;
mod situation;
mod switches;
mod trace;
mod verify;
mod wire;

pub(super) use analyze::Analyze;
pub(super) use choose_shot::ChooseShot;
pub(super) use switches::PRESET;
pub(super) use trace::BuildTrace;
pub(super) use verify::Verify;
