//! IDA*, the exact search: a solution that it finds is a shortest one.
//!
//! It searches depth first under a bound on the length, and raises the bound each time that fails.
//! A branch is cut once an admissible heuristic, a count that never overestimates the moves still
//! needed, shows that it cannot finish in time. `any_shape` gets its heuristic from `travel`, and
//! `four_by_four` from a `pattern_database` and the `walking_distance`, and from the
//! `refined_database` if that has been built. Threads each take a `share` of a pass.

mod advance;
mod any_shape;
mod colouring;
mod four_by_four;
mod frontier;
mod pattern_database;
mod position;
mod refined_database;
mod resumable;
mod share;
mod tables;
mod travel;
mod walking_distance;

pub(super) use advance::Advance;
pub(crate) use refined_database::table_recipes;
pub(super) use resumable::IdaStar;
