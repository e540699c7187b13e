//! Principal variation search: alpha-beta that expects its first move to be the best.
//!
//! Pruning cannot invent a forced result: a node skips moves only once it holds a score that is
//! not a loss, and a null move or an estimate never yields more than an estimate.

use super::move_ordering::{Frame, Listed, MoveClass};
use super::node::{Node, Window};
use super::pruning;
use super::searcher::{Halt, Searcher};
use super::transposition_table::MoveTag;
use crate::games::yote::rules::{BitMove, Grid, Position};
use crate::games::yote::search::score::{self, INFINITY, MAX_ESTIMATE, Score};

/// What a node's moves came to.
struct Best {
    score: Score,
    /// The last move that raised alpha, if any did.
    played: Option<MoveTag>,
}

impl<G: Grid> Searcher<'_, G> {
    /// The score of a move at the root, after `tried` others.
    pub fn root_move(
        &mut self,
        position: &Position<G::Set>,
        played: BitMove<G::Set>,
        depth: i32,
        tried: usize,
        window: Window,
    ) -> Result<Score, Halt> {
        let after = position.after(&played);
        let class = MoveClass::of(self.grid, &played, &after);
        self.try_move(&after, class, tried, Node { depth, ply: 0, window, may_pass: false })
    }

    fn search(&mut self, position: &Position<G::Set>, node: Node) -> Result<Score, Halt> {
        let Node { depth, ply, window, .. } = node;
        if depth <= 0 {
            return self.quiescence(position, ply, window);
        }
        self.tick()?;
        if let Some(score) = self.known_score(position, ply) {
            return Ok(score);
        }
        // Mate distance pruning: no win from here is quicker than the one in hand.
        if score::win(ply + 1) <= window.alpha {
            return Ok(score::win(ply + 1));
        }
        let key = self.key(position);
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| self.recall(position, entry, node)) {
            return Ok(score);
        }

        let mut worst = MoveClass::Exposed;
        let mut floor = -INFINITY;
        if window.is_null() && window.beta.abs() < MAX_ESTIMATE && self.is_calm(position) {
            let estimate = self.estimate(position);
            if estimate >= window.beta && !pruning::risks_zugzwang(position) {
                if let Some(score) = pruning::reverse_futility(estimate, node) {
                    return Ok(score);
                }
                if let Some(score) = self.null_move(position, node)? {
                    return Ok(score);
                }
            }
            if let Some(score) = pruning::futility(estimate, node) {
                worst = MoveClass::Threat;
                floor = score;
            }
        }

        let hint = known.map(|entry| entry.hint).unwrap_or_default();
        let mut frame = self.stack.open(self.moves(position), worst, hint, ply);
        let found = self.try_moves(position, &mut frame, floor, node);
        self.stack.close(&frame);
        let best = found?;
        self.remember(position, key, best.score, best.played.unwrap_or(hint), node);
        Ok(best.score)
    }

    /// Null-move pruning: if the mover stays at or above beta even after a pass, searched less
    /// deeply, then some real move surely does too. Gives the score to return.
    fn null_move(
        &mut self,
        position: &Position<G::Set>,
        node: Node,
    ) -> Result<Option<Score>, Halt> {
        let Some(reduction) = pruning::null_move_reduction(node) else { return Ok(None) };
        let Node { depth, window, .. } = node;
        let pass = Node { may_pass: false, ..node.child(reduction, window) };
        let mut score = -self.search(&position.passed(), pass)?;
        // In a zugzwang a pass is the best move, so a deep cutoff is verified by real moves.
        if score >= window.beta && depth >= pruning::MIN_VERIFIED_DEPTH {
            let verification = Node { depth: depth - reduction - 1, may_pass: false, ..node };
            score = self.search(position, verification)?;
        }
        Ok((score >= window.beta).then_some(score.min(MAX_ESTIMATE)))
    }

    /// Searches the frame's moves. `floor` is the score of any that were pruned as futile.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: &Position<G::Set>,
        frame: &mut Frame,
        floor: Score,
        mut node: Node,
    ) -> Result<Best, Halt> {
        let mut top = floor;
        let mut best = None;
        let mut tried = 0;
        while let Some(Listed { played, class }) = self.stack.next(frame, self.moves(position)) {
            if top >= -MAX_ESTIMATE && pruning::is_too_late(class, tried, node.depth) {
                break;
            }
            let score = self.try_move(&position.after(&played), class, tried, node)?;
            tried += 1;
            top = top.max(score);
            if score > node.window.alpha {
                best = Some(MoveTag::of(&played));
                node.window.alpha = score;
            }
            if score >= node.window.beta {
                self.stack.record_cutoff(frame, &played, node.depth);
                break;
            }
        }
        let score = if frame.complete { top } else { score::short_of_a_loss(top) };
        Ok(Best { score, played: best })
    }

    /// Searches the first move in full. A later one gets a null window at a reduced depth, then
    /// the full depth, then the full window, for as long as it keeps beating alpha.
    #[inline(always)]
    fn try_move(
        &mut self,
        after: &Position<G::Set>,
        class: MoveClass,
        tried: usize,
        node: Node,
    ) -> Result<Score, Halt> {
        let Window { alpha, beta } = node.window;
        if tried > 0 {
            let reduction = pruning::late_move_reduction(class, tried, node);
            let mut score = -self.search(after, node.child(reduction, Window::above(alpha)))?;
            if score > alpha && reduction > 0 {
                score = -self.search(after, node.child(0, Window::above(alpha)))?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(after, node.child(0, node.window))?)
    }
}
