//! Moves, records of games and boards, as text.

mod diagram;
mod grammar;
mod notation;
mod numbering;
mod position_string;
mod record;
mod replay;
mod rules_line;
#[cfg(test)]
mod tests;

pub(crate) use grammar::Records;
pub(crate) use notation::is_same_move;
pub(crate) use position_string::PositionString;
pub(crate) use record::{Record, write_record};
pub(crate) use rules_line::RulesLine;
