//! The one statement of the rules, which the simulator, the checker and the explorer all run.

mod board;
mod choice;
mod penguin;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod turn;

pub(super) use board::{Board, Cell, Direction};
pub(super) use choice::{Choice, Turn, Walk};
pub(super) use penguin::{Card, Cards, Condition, Penguin};
pub(super) use settings::{Rules, Setup, Variant};
pub(super) use state::{Lead, State, Status};
pub(super) use turn::{IllegalChoice, Melee, Rulebook};

/// The most penguins in a game. Arrays have this length, and a smaller game leaves the rest idle.
pub(super) const SEATS: usize = 4;
