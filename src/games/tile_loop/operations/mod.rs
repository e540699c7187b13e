//! The game's requests and results.

mod cnf;
mod generate;
mod solve;
mod verify;

pub(super) use cnf::Cnf;
pub(super) use generate::Generate;
pub(super) use solve::Solve;
pub(super) use verify::Verify;

use super::rules::Move;
use super::text::read_puzzle;
use crate::games::common::{Fields, Invalid};

/// The field `puzzle`, from any of the text formats.
fn puzzle_field(text: &str) -> Result<Fields, Invalid> {
    let puzzle = serde_json::to_value(read_puzzle(text)?).expect("a puzzle is plain data");
    Ok(Fields::from_iter([("puzzle".to_owned(), puzzle)]))
}

fn spelled(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
