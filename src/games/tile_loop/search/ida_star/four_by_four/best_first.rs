//! The start of a pass, in which the likeliest node anywhere in the tree is expanded next.
//!
//! A board usually has many shortest solutions, and the refined database is a good guide to them.
//! A depth-first pass would finish each poor subtree before it went on to a better one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::depth_first::DepthFirst;
use super::expansion::{Expander, LEAST_LEFT_TO_REFINE};
use super::node::{Child, Node};
use crate::games::tile_loop::rules::Move;
use crate::search::Stopped;

/// Nearly every pass ends within so many, and they take little memory.
const MOST_NODES: usize = 4000;
/// What a move must take off a rank, for its node to look as likely as before.
const RANK_PER_MOVE: u16 = 4;

pub(super) enum Scouted {
    /// The last move first.
    Solved(Vec<Move>),
    Exhausted,
    TooLarge,
}

struct Reached {
    node: Node,
    left: u8,
    /// Its parent's index, and the move from there.
    from: Option<(usize, Move)>,
}

/// `deep` searches on from the nodes that the refined database says no more about.
pub(super) fn scout(
    root: Node,
    bound: u8,
    expander: Expander,
    deep: &mut DepthFirst,
) -> Result<Scouted, Stopped> {
    let mut reached = vec![Reached { node: root, left: bound, from: None }];
    let mut open = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, index)) = open.pop() {
        let Reached { node, left, .. } = reached[index];
        if left <= LEAST_LEFT_TO_REFINE {
            let Some(mut moves) = deep.solve(node, left)? else { continue };
            let back = successors(reached[index].from, |&(parent, _)| reached[parent].from);
            moves.extend(back.map(|(_, step)| step));
            return Ok(Scouted::Solved(moves));
        }
        if reached.len() > MOST_NODES {
            return Ok(Scouted::TooLarge);
        }
        deep.meter.tick()?;
        let left = left - 1;
        for child in expander.children(&node, left, &mut [Child::default(); 16]) {
            let priority = u16::from(child.rank) + RANK_PER_MOVE * u16::from(bound - left);
            open.push((Reverse(priority), reached.len()));
            reached.push(Reached {
                node: node.after(child),
                left,
                from: Some((index, child.step())),
            });
        }
    }
    Ok(Scouted::Exhausted)
}
