//! The children of a node that the tables allow.

use multiversion::multiversion;

use super::node::{Child, MoveSet, Node, View, axis_of};
use crate::games::tile_loop::search::ida_star::refined_database::{Refined, RefinedDatabase};
use crate::games::tile_loop::search::ida_star::tables::Tables;

/// Nearer to the end, the small tables cut nearly as much, and are in the cache.
pub(super) const LEAST_LEFT_TO_REFINE: u8 = 8;

/// Moves the children that pass to the front, without a branch, and counts them.
#[inline(always)]
fn retain(children: &mut [Child], passes: impl Fn(&Child) -> bool) -> usize {
    let mut count = 0;
    for index in 0..children.len() {
        let child = children[index];
        children[count] = child;
        count += usize::from(passes(&child));
    }
    count
}

#[derive(Clone, Copy)]
pub(super) struct Expander<'a> {
    pub tables: &'a Tables,
    pub refined: Option<RefinedDatabase<'a>>,
}

impl Expander<'_> {
    /// The moves after which `left` more may do, the most promising first.
    pub fn children<'b>(&self, node: &Node, left: u8, kept: &'b mut [Child; 16]) -> &'b [Child] {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        fn expand(expander: &Expander, node: &Node, left: u8, kept: &mut [Child; 16]) -> usize {
            expander.keep_allowed(node, left, kept)
        }

        let count = expand(self, node, left, kept);
        kept[..count].sort_unstable_by_key(|child| child.rank);
        &kept[..count]
    }

    /// Counts the children that it keeps. The loops have no branch on a look-up, so that their
    /// cache misses overlap.
    #[inline(always)]
    fn keep_allowed(&self, node: &Node, left: u8, kept: &mut [Child; 16]) -> usize {
        let Node { board, inverse, allowed, .. } = node;
        let (mut moves, walks) = self.within_walk(board, left);
        // A move leaves the inverse's colouring of its own axis as it is.
        let futile =
            |axis: usize| (0xff * MoveSet::from(inverse.distances[axis] > left)) << (8 * axis);
        moves &= allowed & !futile(0) & !futile(1);
        // The harder colouring alone rules out most moves, so the others are read only after it.
        let hard = usize::from(board.distances[1] > board.distances[0]);
        let mut count = 0;
        while moves != 0 {
            let index = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            kept[count].index = index as u8;
            kept[count].board[hard] = self.tables.patterns.distance(board.after(index, hard));
            count += 1;
        }
        count = retain(&mut kept[..count], |child| child.board[hard] <= left);
        for child in &mut kept[..count] {
            let index = usize::from(child.index % 16);
            child.board[1 - hard] = self.tables.patterns.distance(board.after(index, 1 - hard));
            child.inverse = self.tables.patterns.distance(inverse.after_opposite(index));
            let others = child.inverse + inverse.distances[axis_of(index)];
            child.rank = walks[index] + child.board[0] + child.board[1] + others;
        }
        count =
            retain(&mut kept[..count], |child| child.board[1 - hard].max(child.inverse) <= left);
        if let Some(refined) = self.refined.filter(|_| left >= LEAST_LEFT_TO_REFINE) {
            count = self.refine(refined, node, left, &mut kept[..count], |upper_rows| upper_rows);
            count = self.refine(refined, node, left, &mut kept[..count], Refined::of_lower_rows);
        }
        count
    }

    /// Keeps the children that the refined database allows too, and counts them. Its look-ups go
    /// to main memory, so all their indexes are found first, and the misses then overlap.
    #[inline(always)]
    fn refine(
        &self,
        refined: RefinedDatabase,
        node: &Node,
        left: u8,
        kept: &mut [Child],
        choose: impl Fn(Refined) -> Refined,
    ) -> usize {
        let mut indexes = [[0; 4]; 16];
        for (indexes, child) in indexes.iter_mut().zip(&*kept) {
            let Node { board, inverse, .. } = node.after(child);
            let patterns =
                [board.refined(0), board.refined(1), inverse.refined(0), inverse.refined(1)];
            for (index, pattern) in indexes.iter_mut().zip(patterns) {
                *index = RefinedDatabase::index(choose(pattern), &self.tables.patterns);
            }
        }
        for (indexes, child) in indexes.iter().zip(&mut *kept) {
            child.refined = 0;
            for &index in indexes {
                let distance = refined.distance(index);
                child.rank += distance;
                child.refined = child.refined.max(distance);
            }
        }
        retain(kept, |child| child.refined <= left)
    }

    /// The moves that leave a walking distance of at most `left`, and that distance for every move.
    #[inline(always)]
    fn within_walk(&self, view: &View, left: u8) -> (MoveSet, [u8; 16]) {
        let before = [
            self.tables.walking.distance(view.colourings[0]),
            self.tables.walking.distance(view.colourings[1]),
        ];
        let mut moves = 0;
        let mut walks = [0; 16];
        for index in 0..8 {
            walks[index] = self.tables.walking.distance(view.after(index, 1)) + before[0];
            walks[index + 8] = self.tables.walking.distance(view.after(index + 8, 0)) + before[1];
        }
        for (index, &walk) in walks.iter().enumerate() {
            moves |= MoveSet::from(walk <= left) << index;
        }
        (moves, walks)
    }
}
