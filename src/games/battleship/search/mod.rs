//! Counting layouts, choosing shots and building whole games.
//!
//! `odds`, `player` and `trace` are the ways in. `exact` counts by `enumeration` or by a
//! `sweep` of the board, and `importance_sampling` estimates beyond their reach.
//! `backtracking` finds single layouts, and `branch_and_bound` solves endgames.

mod backtracking;
mod branch_and_bound;
mod conflict;
mod effort;
mod enumeration;
mod exact;
mod importance_sampling;
mod odds;
mod player;
mod position;
mod squadron;
mod sweep;
mod tally;
mod trace;

pub use conflict::conflict;
pub use exact::Method;
pub use importance_sampling::SamplingError;
pub use odds::{Layouts, Odds, odds};
pub use player::{Choice, NoShot, choose_shot};
pub use trace::{NoSuchGame, Recipe, Trace, trace};
