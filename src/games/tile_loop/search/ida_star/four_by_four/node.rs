//! A board as the tables see it.
//!
//! A board is two colourings: by home row and, transposed, by home column. One set of tables
//! serves both, and the board is solved when both are.
//!
//! The inverse permutation is as far from solved, but the tables see it differently, so it is
//! carried along too. That is known as a dual lookup.

use std::hint::select_unpredictable;

use crate::games::tile_loop::rules::{Axis, Board, Move};
use crate::games::tile_loop::search::ida_star::colouring::Colouring;
use crate::games::tile_loop::search::ida_star::refined_database::Refined;
use crate::games::tile_loop::search::ida_star::tables::Tables;

/// A set of moves. Bit 3 of a move's index is its axis, bit 0 says backward, and the two between
/// are its line.
pub(super) type MoveSet = u16;

#[inline(always)]
pub(super) fn axis_of(index: usize) -> usize {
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

/// A permutation as the tables see it: by home row, and by home column.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub colourings: [Colouring; 2],
    pub distances: [u8; 2],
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
    #[inline(always)]
    pub fn after(&self, index: usize, which: usize) -> Colouring {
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
    pub fn refined(&self, which: usize) -> Refined {
        Refined { colours: self.colourings[which], odd: self.colourings[1 - which].transposed() }
    }

    /// The one colouring that a move on the inverse changes: that of the other axis.
    #[inline(always)]
    pub fn after_opposite(&self, index: usize) -> Colouring {
        let axis = axis_of(index) % 2;
        let carried = self.colourings[axis].transposed().cells_of(line_of(index));
        self.colourings[1 - axis].recolour(carried, is_forward(index))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub board: View,
    pub inverse: View,
    /// The moves that may come next.
    pub allowed: MoveSet,
    /// The last move's index.
    last: Option<u8>,
}

impl Node {
    pub fn root(tables: &Tables, board: &Board) -> Self {
        let inverse = View::new(tables, &board.inverse());
        Self { board: View::new(tables, board), inverse, allowed: MoveSet::MAX, last: None }
    }

    #[inline(always)]
    pub fn after(&self, child: &Child) -> Self {
        let index = usize::from(child.index % 16);
        let mut inverse = self.inverse;
        inverse.colourings[1 - axis_of(index)] = self.inverse.after_opposite(index);
        inverse.distances[1 - axis_of(index)] = child.inverse;
        let colourings = [self.board.after(index, 0), self.board.after(index, 1)];
        Self {
            board: View { colourings, distances: child.board },
            inverse,
            allowed: followers(index, self.last == Some(child.index)),
            last: Some(child.index),
        }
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
pub(super) struct Child {
    /// Lower is more promising.
    pub rank: u8,
    pub index: u8,
    pub board: [u8; 2],
    pub inverse: u8,
    /// The greatest of the refined distances.
    pub refined: u8,
}

impl Child {
    pub fn step(self) -> Move {
        let index = usize::from(self.index);
        Move::new(Axis::BOTH[axis_of(index)], line_of(index), is_forward(index))
    }
}
