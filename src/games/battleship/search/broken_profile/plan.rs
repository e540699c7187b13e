//! What the sweep may place at each cell, and how that changes its state.

use std::ops::{AddAssign, BitAnd, Mul, Not, Range};

use crate::games::battleship::rules::{Cell, Cells, Ship};
use crate::games::battleship::search::position::Position;

/// The most partial fleets that a state may hold counts for.
const MOST_FLEETS: usize = 2048;

/// An unsigned integer that is known to be wide enough.
pub(super) trait Count:
    Copy
    + Default
    + Eq
    + From<u8>
    + Into<u128>
    + AddAssign
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + Not<Output = Self>
{
}

impl Count for u64 {}
impl Count for u128 {}

/// The broken profile, a byte a column: how many more of its rows the placed ships take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Profile(u128);

impl Profile {
    pub const EMPTY: Self = Self(0);

    pub fn covers(self, column: usize) -> bool {
        (self.0 >> (8 * column)) as u8 != 0
    }

    /// `None` if the piece's place is taken.
    pub fn with(self, piece: &Piece) -> Option<Self> {
        (self.0 & (piece.columns * 0xff) == 0).then(|| Self(self.0 | (piece.columns * piece.rows)))
    }

    /// Moves past `column`, to the next free cell of the row or to its end.
    pub fn pass(mut self, mut column: usize, columns: usize) -> (usize, Self) {
        column += usize::from(!self.covers(column));
        while column < columns && self.covers(column) {
            self.0 -= 1 << (8 * column);
            column += 1;
        }
        (column, self)
    }
}

/// A placement as a box: with its margin to the right and below, as far as the board goes.
pub(super) struct Piece {
    pub ship: Ship,
    squadron: usize,
    /// The cell of its top left corner, in the order of the sweep.
    corner: usize,
    /// 1 in the byte of each of its columns.
    columns: u128,
    rows: u128,
}

/// A partial fleet is a number with a digit for each squadron, the longest ships' first.
pub(super) struct Plan<T> {
    pub rows: usize,
    pub columns: usize,
    /// The number of partial fleets.
    pub fleets: usize,
    /// In the order of their corners.
    pub pieces: Vec<Piece>,
    /// For each cell, its first piece.
    first_pieces: Vec<usize>,
    hits: Cells,
    /// For each squadron, and then for water.
    effects: Vec<Effect<T>>,
}

/// What a step does to the partial fleets.
struct Effect<T> {
    /// What it adds to a partial fleet's number.
    shift: usize,
    /// A mask for each partial fleet, all ones if it has room for the step.
    room: Vec<T>,
}

impl<T: Count> Plan<T> {
    /// `None` if the fleet has too many parts.
    pub fn new(position: &Position) -> Option<Self> {
        let size = position.size;
        let margin = position.margin;
        // States grow exponentially with the length of a row, so rows run along the short side.
        let turn =
            |row, column| if size.width > size.height { (column, row) } else { (row, column) };
        let (rows, columns) = turn(size.height, size.width);
        let piece = |squadron, ship: Ship| {
            let extent = ship.direction.extent(ship.length);
            let (row, column) = turn(ship.start.row(), ship.start.column());
            let (height, width) = turn(extent.height + margin, extent.width + margin);
            let bytes = (column..columns.min(column + width)).map(|at| 1u128 << (8 * at));
            let corner = row * columns + column;
            let rows = height.min(rows - row) as u128;
            Piece { ship, squadron, corner, columns: bytes.sum(), rows }
        };
        let mut pieces = Vec::new();
        for (index, squadron) in position.squadrons.iter().enumerate() {
            pieces.extend(squadron.placements().map(|ship| piece(index, ship)));
        }
        pieces.sort_by_key(|piece| piece.corner);
        let first = |cell| pieces.partition_point(|piece| piece.corner < cell);
        let first_pieces = (0..=rows * columns).map(first).collect();
        let turned = position.hits.iter().map(|hit| turn(hit.row(), hit.column()));
        let hits = turned.map(|(row, column)| Cell::at(row, column)).collect();
        let effects = Self::effects(position)?;
        let fleets = effects[0].room.len();
        Some(Self { rows, columns, fleets, pieces, first_pieces, hits, effects })
    }

    fn effects(position: &Position) -> Option<Vec<Effect<T>>> {
        let bases = || position.squadrons.iter().map(|squadron| squadron.ships + 1);
        let fleets =
            bases().try_fold(1, |all, base| Some(all * base).filter(|&n| n <= MOST_FLEETS))?;
        let none = T::default();
        let mut effects = Vec::new();
        let mut shift = fleets;
        for base in bases() {
            shift /= base;
            let placed = |fleet| fleet / shift % base;
            let room = |fleet| if placed(fleet) + 1 < base { !none } else { none };
            effects.push(Effect { shift, room: (0..fleets).map(room).collect() });
        }
        effects.push(Effect { shift: 0, room: vec![!none; fleets] });
        Some(effects)
    }

    /// The shift and the room masks of placing a piece, or none.
    #[inline]
    pub fn effect(&self, piece: Option<&Piece>) -> (usize, &[T]) {
        let Effect { shift, room } =
            &self.effects[piece.map_or(self.effects.len() - 1, |p| p.squadron)];
        (*shift, room)
    }

    pub fn pieces_at(&self, row: usize, column: usize) -> Range<usize> {
        let cell = row * self.columns + column;
        self.first_pieces[cell]..self.first_pieces[cell + 1]
    }

    pub fn is_hit(&self, row: usize, column: usize) -> bool {
        self.hits.contains(Cell::at(row, column))
    }
}
