//! IDA* on a 4x4 board, with pattern databases and the walking distance.
//!
//! A `node` is a board as the tables see it, and `expansion` gives those of its children that they
//! allow. `passes` tries each length in turn, `best_first` for a while and then `depth_first`.

mod best_first;
mod depth_first;
mod expansion;
mod node;
mod passes;

pub(super) use passes::{Proof, fits, shortest};
