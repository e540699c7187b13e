//! The operations: `position`, `move` and `match`.

mod choose_move;
mod outcome;
mod play_match;
mod player;
mod show_position;
mod state;
mod switches;

pub(super) use choose_move::ChooseMove;
pub(super) use play_match::PlayMatch;
pub(super) use show_position::ShowPosition;
pub(super) use switches::PRESET;
pub(crate) use switches::Switches;
