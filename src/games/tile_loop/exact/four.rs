//! IDA* on a 4x4 board, with tables.
//!
//! A board is two colourings: by home row and, transposed, by home column. One set of tables
//! serves both, and the board is solved when both are.

use super::super::rules::{Axis, Board, Move};
use super::colouring::Colouring;
use super::tables::Tables;
use crate::search::{Budget, Meter, Stopped};

/// A set of moves. Bit 3 of a move's index is its axis, bit 0 says backward, and the two between
/// are its line.
type MoveSet = u16;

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
) -> Result<Option<Vec<Move>>, Stopped> {
    let root = Node {
        rows: Colouring::from_fn(|cell| board.tile(cell) / 4),
        columns: Colouring::from_fn(|cell| board.tile(transposed(cell)) % 4),
    };
    while proof.bound <= most {
        let mut search = Search { tables, meter: budget.meter(), reversed_path: Vec::new() };
        let found = search.solves(root, proof.bound as u8, MoveSet::MAX, None);
        proof.nodes += search.meter.nodes();
        if found? {
            return Ok(Some(search.reversed_path.into_iter().rev().collect()));
        }
        proof.bound += 2;
    }
    Ok(None)
}

fn transposed(cell: usize) -> usize {
    cell % 4 * 4 + cell / 4
}

#[derive(Clone, Copy, Default)]
struct Node {
    rows: Colouring,
    columns: Colouring,
}

impl Node {
    #[inline]
    fn after(self, index: usize) -> Self {
        let (line, steps) = (index / 2 % 4, [1, 3][index % 2]);
        let Self { rows, columns } = self;
        if index < 8 {
            Self { rows: rows.turn_row(line, steps), columns: columns.turn_column(line, steps) }
        } else {
            Self { rows: rows.turn_column(line, steps), columns: columns.turn_row(line, steps) }
        }
    }

    /// The inverse permutation. It is as far from solved, but the tables see it differently.
    #[inline]
    fn inverse(self) -> Self {
        let (mut rows, mut columns) = (0, 0);
        for cell in 0..16 {
            let row = self.rows.0 >> (2 * cell) & 3;
            let column = self.columns.0 >> (2 * transposed(cell)) & 3;
            rows |= (cell as u32 / 4) << (8 * row + 2 * column);
            columns |= (cell as u32 % 4) << (8 * column + 2 * row);
        }
        Self { rows: Colouring(rows), columns: Colouring(columns) }
    }
}

/// The moves that may follow one: any across it, parallel ones on later lines, and itself to
/// complete a half turn forward.
fn followers(index: usize, repeated: bool) -> MoveSet {
    let parallel: MoveSet = 0xff << (index & 8);
    let later = (u32::MAX << ((index | 1) + 1)) as MoveSet;
    let again = MoveSet::from(index.is_multiple_of(2) && !repeated) << index;
    !parallel | parallel & later | again
}

struct Search<'a> {
    tables: &'a Tables,
    meter: Meter<'a>,
    reversed_path: Vec<Move>,
}

impl Search<'_> {
    /// Whether exactly `left` moves solve `node`, the first of them one of `allowed`.
    fn solves(
        &mut self,
        node: Node,
        left: u8,
        allowed: MoveSet,
        last: Option<usize>,
    ) -> Result<bool, Stopped> {
        let Some(left) = left.checked_sub(1) else {
            return Ok(node.rows == Colouring::SOLVED && node.columns == Colouring::SOLVED);
        };
        self.meter.tick()?;
        let mut children = [(0, 0); 16];
        for &(_, index) in self.children(node, left, allowed, &mut children) {
            let index = usize::from(index);
            let child = node.after(index);
            if self.estimate(child.inverse()).0 <= left
                && self.solves(child, left, followers(index, last == Some(index)), Some(index))?
            {
                let step = Move::new(Axis::BOTH[index / 8], index / 2 % 4, index.is_multiple_of(2));
                self.reversed_path.push(step);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves after which `left` more may do, each after its rank, the most promising first.
    /// The loops have no branch on a look-up, so that their cache misses overlap.
    #[inline]
    fn children<'b>(
        &self,
        node: Node,
        left: u8,
        allowed: MoveSet,
        kept: &'b mut [(u8, u8); 16],
    ) -> &'b [(u8, u8)] {
        let walks = [node.rows, node.columns].map(|colouring| self.tables.walk(colouring));
        let mut near: MoveSet = 0;
        for index in 0..8 {
            let across = self.tables.walk(node.after(index).columns) + walks[0];
            let down = self.tables.walk(node.after(index + 8).rows) + walks[1];
            near |= (MoveSet::from(across <= left) | MoveSet::from(down <= left) << 8) << index;
        }
        let (mut near, mut count) = (near & allowed, 0);
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            near &= near - 1;
            let (bound, rank) = self.estimate(node.after(index));
            kept[count] = (rank, index as u8);
            count += usize::from(bound <= left);
        }
        kept[..count].sort_unstable();
        &kept[..count]
    }

    /// A lower bound on the distance, and a finer figure to order nodes by.
    #[inline]
    fn estimate(&self, node: Node) -> (u8, u8) {
        let walk = self.tables.walk(node.rows) + self.tables.walk(node.columns);
        let (rows, columns) = (self.tables.distance(node.rows), self.tables.distance(node.columns));
        (walk.max(rows).max(columns), walk + rows + columns)
    }
}
