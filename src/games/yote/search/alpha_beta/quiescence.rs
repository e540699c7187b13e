//! Quiescence search: at the leaves, captures are played out before an estimate is trusted.
//!
//! Without it, a search would stop in the middle of an exchange and count stones about to fall.

use super::move_ordering::{MAX_PLY, MoveClass};
use super::node::Window;
use super::searcher::{Halt, JUMP, Searcher};
use super::transposition_table::MoveTag;
use crate::games::yote::rules::{Bits, Direction, Grid, Position, stop_if};
use crate::games::yote::search::score::{MAX_ESTIMATE, Score};

/// How many of its best-looking captures a node tries.
const CAPTURES_TRIED: usize = 3;

impl<G: Grid> Searcher<'_, G> {
    pub fn quiescence(
        &mut self,
        position: &Position<G::Set>,
        ply: u8,
        mut window: Window,
    ) -> Result<Score, Halt> {
        self.tick()?;
        if let Some(score) = self.known_score(position, ply) {
            return Ok(score);
        }
        let can_jump = position.prey(self.grid).any();
        if ply >= MAX_PLY - 1 {
            return Ok(self.estimate(position));
        }

        // The stand-pat score, which the mover gets by capturing nothing. It must allow for a
        // threat that no move parries.
        let mut top = if self.is_calm(position) || self.can_parry(position) {
            self.estimate(position)
        } else if can_jump {
            self.estimate(position) - JUMP
        } else {
            let passed = -self.quiescence(&position.passed(), ply + 1, window.flipped())?;
            passed.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
        };
        if !can_jump || top >= window.beta {
            return Ok(top);
        }

        let moves = self.moves(position);
        let mut frame = self.stack.open(moves, MoveClass::Capture, MoveTag::default(), ply);
        for _ in 0..CAPTURES_TRIED {
            let Some(next) = self.stack.next(&mut frame, self.moves(position)) else { break };
            window.alpha = window.alpha.max(top);
            let after = position.after(&next.played);
            top = top.max(-self.quiescence(&after, ply + 1, window.flipped())?);
            if top >= window.beta {
                break;
            }
        }
        self.stack.close(&frame);
        Ok(top)
    }

    /// Whether a drop or step leaves the opponent no jump: it must move a threatened stone, or
    /// fill the cell behind one.
    fn can_parry(&self, position: &Position<G::Set>) -> bool {
        let grid = self.grid;
        let threatened = position.threatened(grid);
        let mut behind = G::Set::EMPTY;
        for direction in Direction::ALL {
            let victims = grid.shift(position.waiter.board, direction) & threatened;
            behind = behind | grid.shift(victims, direction);
        }
        let parries = |played| stop_if(!position.after(&played).prey(grid).any());
        self.moves(position).plain_touching(behind, threatened, parries).is_break()
    }
}
