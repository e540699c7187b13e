//! Choosing a shot: by exhaustive search where few layouts are left, and otherwise by the odds.

mod aim;
mod choose;
mod hunt;
#[cfg(test)]
mod tests;

pub(super) use aim::{best_guess, each_ship_alone, sure_hit};
pub use choose::{Choice, NoShot, Opponent, choose_shot, choose_shot_against};
