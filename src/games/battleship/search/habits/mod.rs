//! How people, and `hide`, place their ships, and what follows from that for the odds.
//!
//! A `habit` weighs layouts by the `traits` of their ships. `gibbs_sampling` draws layouts from
//! one, and `belief` finds its odds. `known` has the habits in use, and `mixture` the odds when it
//! is not known which of them the opponent has.

mod belief;
mod crowding;
mod gibbs_sampling;
mod habit;
mod hidden_ships;
mod known;
mod mixture;
#[cfg(test)]
mod tests;
mod traits;

pub(super) use belief::Belief;
pub use gibbs_sampling::hide;
pub(super) use gibbs_sampling::{draw_layout, stir};
pub(crate) use habit::Habit;
pub(super) use known::{careful, suspected};
pub(super) use mixture::with_habits;
