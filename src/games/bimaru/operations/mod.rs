//! Bimaru's requests and results as they go over the wire.

mod contest;
mod count;
mod generate;
mod hint;
mod puzzle;
mod race;
mod solve;
mod verify;
mod wire;

pub(super) use contest::CONTEST;
pub(super) use count::Count;
pub(super) use generate::Generate;
pub(super) use hint::GiveHint;
pub(super) use race::BimaruRace;
pub(super) use solve::Solve;
pub(crate) use solve::{SOLVE, read_puzzle};
pub(super) use verify::Verify;
