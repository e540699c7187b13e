//! The rules and their presets, and the things that they speak of.

mod cell;
mod cells;
mod game;
mod history;
mod place;
mod raw;
mod rule_set;
mod ship;
mod shot;
mod snapshot;
mod verdict;
mod violation;

pub use cell::Cell;
pub(crate) use cell::{MAX_CELLS, MAX_SIDE, by_rows};
pub(crate) use cells::Cells;
pub(crate) use game::Game;
pub use history::History;
pub(crate) use place::{Letters, Notation, Place};
pub(crate) use raw::{RawShip, RawShot, to_raw};
pub use rule_set::{Preset, Rules};
pub use ship::{Direction, Ship};
pub(crate) use ship::{cells_of, ship_on, sort_ships};
#[cfg(test)]
pub(crate) use shot::Heard;
pub use shot::{Shot, ShotResult};
pub(crate) use snapshot::Snapshot;
pub(crate) use verdict::verify_raw;
pub use verdict::{Verdict, verify};
pub use violation::{Culprit, Violation};
