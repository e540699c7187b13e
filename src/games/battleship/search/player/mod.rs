//! Choosing a shot: by exhaustive search where few layouts are left, and otherwise by the odds.

mod choose;
mod hunt;
#[cfg(test)]
mod tests;

pub use choose::{Choice, NoShot, choose_shot};
