//! Conflict-driven clause learning (CDCL), which settles what a tree search would keep repeating.
//!
//! The solver holds "at most k of these" as a counter. Bimaru is mostly counting, and spelled out
//! as clauses for a general SAT solver, the counts cost several times what the search does.

mod analysis;
mod encoding;
mod literal;
mod propagation;
mod restarts;
mod search;
mod solver;
mod vsids;

pub(super) use encoding::CdclSearch;
