//! The sizes and numbers that sets, attempts and answers may have.

use crate::search::MEGABYTE;
use crate::store::SetRow;

/// Beside the starters.
pub(super) const MOST_SETS: i64 = 10_000;
pub(super) const LONGEST_NAME: usize = 64;
/// In a set, and so also answers in a request.
pub(crate) const MOST_PUZZLES: usize = 1000;
/// All of a set's puzzles as JSON, which every attempt is sent. A thousand 50x50 boards fit.
pub(super) const MOST_SET_BYTES: usize = 16 * MEGABYTE;

pub(super) const USUAL_TIME_LIMIT_MS: i64 = 3_600_000;
pub(super) const MOST_TIME_LIMIT_MS: i64 = 30 * 24 * 3_600_000;

pub(super) const MOST_ATTEMPTS_OF_ENTRANT: i64 = 10_000;
pub(super) const MOST_ATTEMPTS_OF_SET: i64 = 1_000_000;
pub(crate) const MOST_ENTRANTS: u32 = 100_000;

/// A wrong grid can have a fault for every cell, and each verdict is kept.
pub(super) const MOST_PROBLEMS: usize = 10;
/// A verdict with that many problems, as JSON.
const MOST_VERDICT_BYTES: usize = 2048;

/// At least the length of so many of an open set's puzzles.
pub(crate) fn most_bytes_of(set: &SetRow, puzzles: usize) -> usize {
    (puzzles * set.most_bytes as usize).min(MOST_SET_BYTES)
}

/// The same for the puzzles and the verdicts of so many answers.
pub(crate) fn grading_bytes(set: &SetRow, answers: usize) -> usize {
    most_bytes_of(set, answers) + answers * MOST_VERDICT_BYTES
}
