//! The selective search's rules for what to skip, and what to search less deeply.
//!
//! Yote is decided by sequences of threats, and most other moves only shuffle, so the rules go by a
//! move's class as well as by its place in the order.

use super::move_ordering::MoveClass;
use super::node::Node;
use crate::games::yote::rules::Position;
use crate::games::yote::search::score::{STONE, Score};

/// What an estimate may be off by, for each ply of depth.
const MARGIN: Score = STONE / 2;
const MAX_FUTILITY_DEPTH: i32 = 2;
const MAX_REVERSE_FUTILITY_DEPTH: i32 = 3;
const MIN_NULL_MOVE_DEPTH: i32 = 2;
/// From this depth, a null move's cutoff is verified by a search of real moves.
pub(super) const MIN_VERIFIED_DEPTH: i32 = 7;
/// With no reserve and this few stones, every move may do harm.
const ZUGZWANG_STONES: u8 = 3;
/// Up to this depth, a move that exposes a stone is searched only if it comes first.
const MAX_EXPOSED_PRUNING_DEPTH: i32 = 4;

/// Whether the mover might prefer to pass, so that an estimate or a null move flatters it.
#[inline(always)]
pub(super) fn risks_zugzwang<S>(position: &Position<S>) -> bool {
    position.mover.stones <= ZUGZWANG_STONES && position.mover.reserve == 0
}

/// Reverse futility pruning: near the leaves, an estimate far above beta needs no search. Gives
/// the score to return.
#[inline(always)]
pub(super) fn reverse_futility(estimate: Score, node: Node) -> Option<Score> {
    let at_worst = estimate - MARGIN * node.depth;
    (node.depth <= MAX_REVERSE_FUTILITY_DEPTH && at_worst >= node.window.beta).then_some(at_worst)
}

/// Futility pruning: near the leaves, only a threat or a capture can save an estimate far below
/// alpha. Gives the score that stands for all the other moves.
#[inline(always)]
pub(super) fn futility(estimate: Score, node: Node) -> Option<Score> {
    let at_best = estimate + MARGIN * node.depth;
    (node.depth <= MAX_FUTILITY_DEPTH && at_best <= node.window.alpha).then_some(at_best)
}

/// How many plies less the reply to a null move is searched, if this node may try one.
#[inline(always)]
pub(super) fn null_move_reduction(node: Node) -> Option<i32> {
    (node.depth >= MIN_NULL_MOVE_DEPTH && node.may_pass).then_some(2 + node.depth / 4)
}

/// Late-move pruning: whether a move comes too late, this near the leaves, to be worth a search.
#[inline(always)]
pub(super) fn is_too_late(class: MoveClass, tried: usize, depth: i32) -> bool {
    match class {
        MoveClass::Exposed => depth <= MAX_EXPOSED_PRUNING_DEPTH && tried > 0,
        MoveClass::Calm | MoveClass::Capture => tried as i32 >= 3 + 2 * depth * depth,
        MoveClass::Threat => false,
    }
}

/// Late-move reductions: how many plies less a move is searched at first. The reduction grows with
/// the logarithms of the depth and of the moves already tried.
#[inline(always)]
pub(super) fn late_move_reduction(class: MoveClass, tried: usize, node: Node) -> i32 {
    if node.depth < 2 {
        return 0;
    }
    let late = ((node.depth as u32 + 1).ilog2() * (tried + 1).ilog2()) as i32;
    let reduction = match class {
        MoveClass::Exposed => late / 2 + 2,
        MoveClass::Calm => (late + 1) / 3 + i32::from(node.window.is_null()),
        MoveClass::Threat | MoveClass::Capture => late / 4,
    };
    reduction.min(node.depth - 1)
}
