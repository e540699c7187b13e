//! One depth-first pass, under one bound.

use super::expansion::Expander;
use super::node::{Child, Node};
use crate::games::tile_loop::rules::Move;
use crate::games::tile_loop::search::ida_star::share::{Draw, Share};
use crate::search::{Meter, Stopped};

pub(super) struct DepthFirst<'a> {
    expander: Expander<'a>,
    /// If threads share the pass: their draw, and the moves that are left in a subtree.
    sharing: Option<(&'a Draw, u8)>,
    share: Share,
    pub meter: Meter<'a>,
}

impl<'a> DepthFirst<'a> {
    pub fn new(expander: Expander<'a>, meter: Meter<'a>) -> Self {
        Self { expander, sharing: None, share: Share::default(), meter }
    }

    /// Searches only the subtrees that it draws, of a pass under `bound`.
    pub fn sharing(self, draw: &'a Draw, bound: u8) -> Self {
        Self { sharing: bound.checked_sub(Share::DEPTH as u8).map(|left| (draw, left)), ..self }
    }

    /// Exactly `left` moves that solve `node`, the last of them first.
    pub fn solve(&mut self, node: Node, left: u8) -> Result<Option<Vec<Move>>, Stopped> {
        let Some(left) = left.checked_sub(1) else {
            return Ok((node.board.distances == [0; 2]).then(Vec::new));
        };
        self.meter.tick()?;
        let mut children = [Child::default(); 16];
        for child in self.expander.children(&node, left, &mut children) {
            if let Some((draw, left_in_a_subtree)) = self.sharing
                && left == left_in_a_subtree
                && !self.share.takes_next(draw)
            {
                continue;
            }
            if let Some(mut moves) = self.solve(node.after(child), left)? {
                moves.push(child.step());
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}
