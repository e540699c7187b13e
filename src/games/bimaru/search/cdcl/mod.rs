//! Conflict-driven clause learning (CDCL), which settles what a tree search would keep repeating.
//!
//! The solver holds "at most k of these" as a counter. Bimaru is mostly counting, and a general SAT
//! solver would need each count spelled out in further variables and clauses.

mod analysis;
mod encoding;
mod literal;
mod propagation;
mod restarts;
mod search;
mod solver;
mod sums;
mod vsids;

pub(super) use encoding::CdclSearch;
