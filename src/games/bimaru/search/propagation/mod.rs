//! Constraint propagation: applying the clues, the no-touch rule and the places that each length
//! has left, until nothing changes. The variants add `sums`.

mod board;
mod neighbourhood;
mod placements;
mod ship_class;
mod state;
mod subset_sum;
mod sum;
mod sums;

pub(super) use board::{Board, Dead, NO_CLUE};
pub(super) use placements::{Misfit, Placements};
pub(super) use ship_class::ShipClass;
pub(super) use state::{Guess, State};
pub(super) use sum::{Sum, Term};
