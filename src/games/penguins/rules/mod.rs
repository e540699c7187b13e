//! The one statement of the rules, which the simulator, the checker and the explorer all run.

mod board;
mod choice;
mod claim;
mod game;
mod penguin;
mod property;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod turn;

pub(super) use board::SEATS;
pub use board::{Cell, Direction};
pub use choice::Choice;
pub(super) use choice::{Turn, Walk};
pub use claim::Claim;
pub(super) use claim::{Comparison, Expression, Field, Mode, Quantified, Quantifier, Who};
pub(super) use game::Action;
pub use game::Game;
pub use penguin::{Card, Cards, Condition, Penguin};
pub use property::Property;
pub use settings::{Rules, Variant};
pub use state::Status;
pub(super) use state::{Lead, State};
#[cfg(test)]
pub(super) use turn::IllegalChoice;
pub(super) use turn::{Melee, Rulebook};
