//! The game's requests and results.

mod attempt;
mod cnf;
mod contest;
mod generate;
mod grids;
mod race;
mod setup;
mod solve;
mod verify;

pub(super) use cnf::Cnf;
pub(super) use contest::CONTEST;
pub(super) use generate::Generate;
pub(super) use race::TileLoopRace;
pub(super) use solve::Solve;
pub(super) use verify::Verify;
