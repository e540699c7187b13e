//! Scores: hundredths of a stone for the player to move, or the distance to a forced result.

use std::cmp::Ordering;

pub(super) type Score = i32;

pub(super) const STONE: Score = 100;
/// No estimate is further from zero than this.
pub(super) const MAX_ESTIMATE: Score = 99 * STONE;
/// A forced result is reported as this many stones, which no estimate reaches.
pub(crate) const FORCED_STONES: f64 = 100.0;
const WIN: Score = 30_000;
pub(super) const INFINITY: Score = WIN + 1;

/// A win that takes `plies`.
pub(super) fn win(plies: u8) -> Score {
    WIN - Score::from(plies)
}

/// The score of a game that ends `ply` plies from the root.
pub(super) fn of_result(result: Ordering, ply: u8) -> Score {
    result as Score * win(ply)
}

/// The plies to a forced win or loss.
pub(super) fn distance(score: Score) -> Option<u8> {
    u8::try_from(WIN - score.abs()).ok()
}

pub(super) fn win_in(score: Score) -> Option<u8> {
    distance(score).filter(|_| score > 0)
}

pub(super) fn loss_in(score: Score) -> Option<u8> {
    win_in(-score)
}

/// The score, but no worse than the worst estimate: for a loss that has not been proved.
pub(super) fn short_of_a_loss(score: Score) -> Score {
    score.max(-MAX_ESTIMATE)
}

/// Makes a forced result `plies` further away, and leaves an estimate alone.
pub(super) fn delayed(score: Score, plies: i32) -> Score {
    if score.abs() > MAX_ESTIMATE { score - score.signum() * plies } else { score }
}

pub(super) fn in_stones(score: Score) -> f64 {
    (f64::from(score) / f64::from(STONE)).clamp(-FORCED_STONES, FORCED_STONES)
}

/// Whether a score is an estimate, or a forced result near enough to be counted.
pub(super) fn fits(score: Score) -> bool {
    score.abs() <= MAX_ESTIMATE || distance(score).is_some()
}
