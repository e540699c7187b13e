//! Moves, records of games and boards, as text.

mod diagram;
mod notation;
mod record;

pub(crate) use record::{MAX_MOVES, read_record};
