//! The game's requests and results.

mod certificate;
mod check;
mod explore;
mod record;
mod setup;
mod simulate;

pub(super) use check::Check;
pub(super) use explore::Explore;
pub(super) use simulate::Simulate;
