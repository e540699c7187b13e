//! IDA* on a 4x4 board, with a pattern database and the walking distance.
//!
//! A board is two colourings: by home row and, transposed, by home column. One set of tables
//! serves both, and the board is solved when both are.
//!
//! The inverse permutation is as far from solved, but the tables see it differently, so it is
//! carried along too. That is known as a dual lookup.

use std::hint::select_unpredictable;

use super::advance::Advance;
use super::colouring::Colouring;
use super::refined_database::{Refined, RefinedDatabase};
use super::share::{Draw, Share};
use super::tables::Tables;
use crate::games::tile_loop::rules::{Axis, Board, Move};
use crate::search::{Budget, Meter, Stopped, on_each_thread};

/// A shorter search is over before a process could check the refined database.
const WORTH_REFINING: usize = 11;
/// Nearer to the end, the small tables cut nearly as much, and are in the cache.
const LEAST_LEFT_TO_REFINE: u8 = 8;

/// A set of moves. Bit 3 of a move's index is its axis, bit 0 says backward, and the two between
/// are its line.
type MoveSet = u16;

#[inline(always)]
fn axis_of(index: usize) -> usize {
    index / 8
}

#[inline(always)]
fn line_of(index: usize) -> usize {
    index / 2 % 4
}

#[inline(always)]
fn is_forward(index: usize) -> bool {
    index.is_multiple_of(2)
}

#[derive(Default)]
pub(super) struct Proof {
    /// No solution is shorter.
    pub bound: usize,
    pub nodes: u64,
}

pub(super) fn fits(board: &Board) -> bool {
    (board.shape().height(), board.shape().width()) == (4, 4)
}

/// A shortest solution, if it has at most `most` moves. `proof.bound` must have its parity.
pub(super) fn shortest(
    tables: &Tables,
    board: &Board,
    most: usize,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<Advance, Stopped> {
    let root =
        Node { board: View::new(tables, board), inverse: View::new(tables, &board.inverse()) };
    let table = RefinedDatabase::find(budget);
    while proof.bound <= most {
        let is_worth_checking = |_: &_| proof.bound >= WORTH_REFINING;
        let table = table.as_ref().filter(is_worth_checking);
        let refined = table.and_then(|table| RefinedDatabase::check(table, budget));
        let draw = Draw::default();
        let race = budget.race();
        let bound = proof.bound as u8;
        let passes = on_each_thread(budget, |_| {
            let mut search = Iteration {
                tables,
                refined,
                bound,
                draw: &draw,
                share: Share::default(),
                meter: race.meter(),
                reversed_path: Vec::new(),
            };
            let found = search.solves(root, bound, MoveSet::MAX, None);
            if found == Ok(true) {
                race.end_race();
            }
            (found, search.reversed_path, search.meter.nodes())
        });
        proof.nodes += passes.iter().map(|(.., nodes)| nodes).sum::<u64>();
        if let Some((_, path, _)) = passes.iter().find(|(found, ..)| *found == Ok(true)) {
            return Ok(Advance::Solved(path.iter().rev().copied().collect()));
        }
        passes.into_iter().try_for_each(|(found, ..)| found.map(drop))?;
        // Every move is an odd permutation, so all solutions have lengths of one parity.
        proof.bound += 2;
    }
    Ok(Advance::NoneWithin)
}

/// A permutation as the tables see it: by home row, and by home column.
#[derive(Clone, Copy)]
struct View {
    colourings: [Colouring; 2],
    distances: [u8; 2],
}

impl View {
    fn new(tables: &Tables, board: &Board) -> Self {
        let colourings = [
            Colouring::from_fn(|cell| board.tile(cell) / 4),
            Colouring::from_fn(|cell| board.tile(cell) % 4).transposed(),
        ];
        Self {
            colourings,
            distances: colourings.map(|colouring| tables.patterns.distance(colouring)),
        }
    }

    /// One of the colourings after a move.
    #[inline]
    fn after(&self, index: usize, which: usize) -> Colouring {
        let colouring = self.colourings[which];
        let line = line_of(index);
        // Three steps forward are one backward.
        let steps = [1, 3][index % 2];
        let along = colouring.turn_row(line, steps);
        let across = colouring.turn_column(line, steps);
        select_unpredictable(axis_of(index) == which, along, across)
    }

    /// The colouring by home row or by home column, refined by the other.
    #[inline(always)]
    fn refined(&self, which: usize) -> Refined {
        Refined { colours: self.colourings[which], odd: self.colourings[1 - which].transposed() }
    }

    /// The one colouring that a move on the inverse changes: that of the other axis.
    #[inline]
    fn after_opposite(&self, index: usize) -> Colouring {
        let axis = axis_of(index) % 2;
        let carried = self.colourings[axis].transposed().cells_of(line_of(index));
        self.colourings[1 - axis].recolour(carried, is_forward(index))
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: View,
    inverse: View,
}

impl Node {
    #[inline]
    fn after(&self, child: &Child) -> Self {
        let index = usize::from(child.index % 16);
        let mut inverse = self.inverse;
        inverse.colourings[1 - axis_of(index)] = self.inverse.after_opposite(index);
        inverse.distances[1 - axis_of(index)] = child.inverse;
        let colourings = [self.board.after(index, 0), self.board.after(index, 1)];
        Self { board: View { colourings, distances: child.board }, inverse }
    }
}

/// The moves that may follow one: any across it, parallel ones on later lines, and itself to
/// complete a half turn forward.
fn followers(index: usize, repeated: bool) -> MoveSet {
    let parallel: MoveSet = 0xff << (index & 8);
    let later = (u32::MAX << ((index | 1) + 1)) as MoveSet;
    let again = MoveSet::from(is_forward(index) && !repeated) << index;
    !parallel | parallel & later | again
}

/// A move, and the distances that it changes.
#[derive(Clone, Copy, Default)]
struct Child {
    /// Lower is more promising.
    rank: u8,
    index: u8,
    board: [u8; 2],
    inverse: u8,
    /// The greatest of the refined distances.
    refined: u8,
}

/// Moves the children that pass to the front, without a branch, and counts them.
#[inline]
fn retain(children: &mut [Child], passes: impl Fn(&Child) -> bool) -> usize {
    let mut count = 0;
    for index in 0..children.len() {
        let child = children[index];
        children[count] = child;
        count += usize::from(passes(&child));
    }
    count
}

/// One depth-first pass, under one bound.
struct Iteration<'a> {
    tables: &'a Tables,
    refined: Option<RefinedDatabase<'a>>,
    bound: u8,
    draw: &'a Draw,
    share: Share,
    meter: Meter<'a>,
    reversed_path: Vec<Move>,
}

impl Iteration<'_> {
    /// Whether exactly `left` moves solve `node`, the first of them one of `allowed`.
    fn solves(
        &mut self,
        node: Node,
        left: u8,
        allowed: MoveSet,
        last: Option<usize>,
    ) -> Result<bool, Stopped> {
        let Some(left) = left.checked_sub(1) else { return Ok(node.board.distances == [0; 2]) };
        self.meter.tick()?;
        let mut children = [Child::default(); 16];
        for child in self.children(&node, left, allowed, &mut children) {
            if usize::from(self.bound - left) == Share::DEPTH && !self.share.takes_next(self.draw) {
                continue;
            }
            let index = usize::from(child.index);
            let allowed = followers(index, last == Some(index));
            if self.solves(node.after(child), left, allowed, Some(index))? {
                let step = Move::new(Axis::BOTH[axis_of(index)], line_of(index), is_forward(index));
                self.reversed_path.push(step);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves after which `left` more may do, the most promising first. The loops have no
    /// branch on a look-up, so that their cache misses overlap.
    #[inline]
    fn children<'b>(
        &self,
        node: &Node,
        left: u8,
        allowed: MoveSet,
        kept: &'b mut [Child; 16],
    ) -> &'b [Child] {
        let Node { board, inverse } = node;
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
        kept[..count].sort_unstable_by_key(|child| child.rank);
        &kept[..count]
    }

    /// Keeps the children that the refined database allows too, and counts them. Its look-ups go
    /// to main memory, so all their indexes are found first, and the misses then overlap.
    #[inline]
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
            let Node { board, inverse } = node.after(child);
            let patterns =
                [board.refined(0), board.refined(1), inverse.refined(0), inverse.refined(1)];
            *indexes = patterns
                .map(|pattern| RefinedDatabase::index(choose(pattern), &self.tables.patterns));
        }
        for (indexes, child) in indexes.iter().zip(&mut *kept) {
            let distances = indexes.map(|index| refined.distance(index));
            child.rank += distances.iter().sum::<u8>();
            child.refined = distances.into_iter().fold(0, u8::max);
        }
        retain(kept, |child| child.refined <= left)
    }

    /// The moves that leave a walking distance of at most `left`, and that distance for every move.
    #[inline]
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
