//! Counting layouts, choosing shots, hiding fleets and building whole games.
//!
//! `odds`, `player`, `conflict`, `habits` and `trace` are the ways in. `exact` counts by
//! `enumeration` or by a `sweep` of the board, and `importance_sampling` estimates beyond their
//! reach. `backtracking` finds single layouts, and `branch_and_bound` solves endgames. `policy`
//! rates shots under the classic rules; `learning` trains it, and fits the habits.

mod backtracking;
mod branch_and_bound;
mod conflict;
mod effort;
mod enumeration;
mod exact;
mod habits;
mod importance_sampling;
mod learning;
mod odds;
mod player;
mod policy;
mod position;
mod squadron;
mod sweep;
mod tally;
mod trace;

pub use conflict::conflict;
pub use exact::Method;
pub use habits::hide;
pub use importance_sampling::SamplingError;
pub(crate) use learning::{HiderTrainer, HunterTrainer, MeanShots};
pub use odds::{Layouts, Odds, odds};
pub use player::{Choice, NoShot, Opponent, choose_shot, choose_shot_against};
pub use trace::{NoSuchGame, Recipe, Trace, trace};
