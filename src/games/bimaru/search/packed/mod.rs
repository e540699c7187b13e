//! Depth-first search for boards of up to 16x16, which works on every line at once with SIMD.
//!
//! It deduces less than the full propagation does, but hardly branches on the board, which makes a
//! node several times cheaper. That wins on newspaper puzzles, and on many crowded ones.

#[cfg(not(target_arch = "x86_64"))]
mod absent;
#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(target_arch = "x86_64")]
mod node;
#[cfg(target_arch = "x86_64")]
mod search;

#[cfg(not(target_arch = "x86_64"))]
pub(super) use absent::PackedSearch;
#[cfg(target_arch = "x86_64")]
pub(super) use search::PackedSearch;
