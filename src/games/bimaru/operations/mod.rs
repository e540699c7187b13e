//! Bimaru's requests and results as they go over the wire.

mod cnf;
mod contest;
mod count;
mod fleet;
mod generate;
mod grade;
mod hint;
mod puzzle;
mod race;
mod repair;
mod solve;
mod step;
mod verify;
mod wire;

pub(super) use cnf::Cnf;
pub(super) use contest::CONTEST;
pub(super) use count::Count;
pub(super) use generate::Generate;
pub(crate) use generate::{GENERATE, Input as Order, read_order};
pub(super) use grade::Grade;
pub(super) use hint::GiveHint;
pub(super) use race::BimaruRace;
pub(super) use repair::Repair;
pub(super) use solve::Solve;
pub(crate) use solve::{SOLVE, read_puzzle};
pub(super) use verify::Verify;
