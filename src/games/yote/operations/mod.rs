//! The operations `position`, `move`, `match` and `review`, and the games of the arena.

mod bout;
mod choose_move;
mod outcome;
mod play_match;
mod player;
mod review_game;
mod review_text;
mod reviewed;
mod show_position;
mod state;
mod switches;
mod terms;

pub(crate) use bout::{Bout, Moved};
pub(super) use choose_move::ChooseMove;
pub(crate) use outcome::WireOutcome;
pub(super) use play_match::PlayMatch;
pub(super) use review_game::ReviewGame;
pub(super) use show_position::ShowPosition;
pub(crate) use state::Setup;
pub(super) use switches::PRESET;
pub(crate) use switches::{Switches, WireRules};
pub(crate) use terms::{Terms, WireClock};
