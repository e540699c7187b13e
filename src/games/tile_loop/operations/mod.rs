//! The game's requests and results.

mod cnf;
mod generate;
mod race;
mod solve;
mod verify;

pub(super) use cnf::Cnf;
pub(super) use generate::Generate;
pub(super) use race::TileLoopRace;
pub(super) use solve::Solve;
pub(super) use verify::Verify;

use super::rules::Move;
use super::text::read_puzzle;
use crate::input::Invalid;
use crate::operation::Fields;

/// The field `puzzle`, from any of the text formats.
fn puzzle_field(text: &str) -> Result<Fields, Invalid> {
    Ok(crate::operation::fields_of("puzzle", &read_puzzle(text)?))
}

fn spelled(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
