//! Simulated annealing on a skeleton: a sequence of moves that leaves the tiles near home.
//!
//! The `annealer` sweeps along the sequence making small changes, and weighs its length against the
//! distances by which tiles miss home at the end, which the `riders` keep track of. A `schedule`
//! says how the weighing changes with time.

mod annealer;
mod riders;
mod schedule;

pub(super) use annealer::Annealer;
pub(super) use schedule::Schedule;
