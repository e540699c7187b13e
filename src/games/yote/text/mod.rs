//! Moves, records of games and boards, as text.

mod diagram;
mod grammar;
mod notation;
mod numbering;
mod position_string;
mod record;
mod replay;
#[cfg(test)]
mod tests;

pub(crate) use grammar::Records;
pub(crate) use position_string::PositionString;
pub(crate) use record::{MAX_MOVES, Record};
