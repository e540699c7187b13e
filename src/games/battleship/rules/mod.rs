//! The rules and their presets, and the things that they speak of.

mod cell;
mod cells;
mod game;
mod history;
mod raw;
mod rule_set;
mod ship;
mod shot;
mod verdict;
mod violation;

pub use cell::Cell;
pub(crate) use cell::{MAX_CELLS, MAX_SIDE, by_rows};
pub(crate) use cells::Cells;
pub(crate) use game::Game;
pub use history::History;
pub(crate) use raw::{RawShip, RawShot, to_raw};
pub use rule_set::{Preset, Rules};
pub(crate) use ship::cells_of;
pub use ship::{Direction, Ship};
#[cfg(test)]
pub(crate) use shot::Heard;
pub use shot::{Shot, ShotResult};
pub(crate) use verdict::verify_raw;
pub use verdict::{Verdict, verify};
pub use violation::{Culprit, Violation};
