//! Constraint propagation: applying the clues, the no-touch rule and the places that each length
//! has left, until nothing changes.

mod board;
mod placements;
mod ship_class;
mod state;
mod sums;

pub(super) use board::{Board, Dead, NO_CLUE};
pub(super) use placements::Placements;
pub(super) use ship_class::ShipClass;
pub(super) use state::State;
pub(super) use sums::{Sum, Term};
