//! An arrangement of the tiles.

use fastrand::Rng;

use super::axis::Axis;
use super::moves::Move;
use super::shape::Shape;

/// Rows of tiles, numbered from 1.
pub(crate) type Grid = Vec<Vec<u32>>;

/// A permutation: each cell holds a tile, which is named by the cell where it belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    shape: Shape,
    tiles: Vec<u16>,
}

impl Board {
    pub fn solved(shape: Shape) -> Self {
        Self::from_fn(shape, |cell| cell)
    }

    /// `tile_at` must give each tile once.
    pub fn from_fn(shape: Shape, mut tile_at: impl FnMut(usize) -> usize) -> Self {
        Self { shape, tiles: (0..shape.cells()).map(|cell| tile_at(cell) as u16).collect() }
    }

    /// Uniform over the boards that can be solved.
    pub fn random(shape: Shape, rng: &mut Rng) -> Self {
        let mut board = Self::solved(shape);
        rng.shuffle(&mut board.tiles);
        if !board.is_solvable() {
            board.swap(0, 1);
        }
        board
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn tile(&self, cell: usize) -> usize {
        self.tiles[cell].into()
    }

    pub fn tiles(&self) -> impl Iterator<Item = usize> + '_ {
        self.tiles.iter().map(|&tile| tile.into())
    }

    pub fn grid(&self) -> Grid {
        let numbered = |row: &[u16]| row.iter().map(|&tile| u32::from(tile) + 1).collect();
        self.tiles.chunks(self.shape.width()).map(numbered).collect()
    }

    /// How many steps right, or down, the tile in `cell` is from where it belongs.
    pub fn offset(&self, axis: Axis, cell: usize) -> usize {
        self.shape.offset(axis, self.shape.point(cell), self.shape.point(self.tile(cell)))
    }

    pub fn play(&mut self, step: Move) {
        self.shape.shift(&mut self.tiles, step);
    }

    pub fn after(&self, moves: &[Move]) -> Self {
        self.after_watched(moves, |_| {})
    }

    /// `watch` sees the board after each move.
    pub fn after_watched(&self, moves: &[Move], mut watch: impl FnMut(&Self)) -> Self {
        let mut board = self.clone();
        for &step in moves {
            board.play(step);
            watch(&board);
        }
        board
    }

    pub fn swap(&mut self, cell: usize, other: usize) {
        self.tiles.swap(cell, other);
    }

    /// The board that holds, for each tile, the cell that it is in.
    pub fn inverse(&self) -> Self {
        let mut tiles = vec![0; self.tiles.len()];
        for (tile, cell) in self.tiles().zip(0..) {
            tiles[tile] = cell;
        }
        Self { shape: self.shape, tiles }
    }

    /// The cells whose tiles belong elsewhere.
    pub fn misplaced(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.tiles.len()).filter(|&cell| self.tile(cell) != cell)
    }

    pub fn is_solved(&self) -> bool {
        self.misplaced().next().is_none()
    }

    /// The permutation's parity: whether an odd number of swaps sorts it.
    pub fn is_odd(&self) -> bool {
        let mut board = self.clone();
        let mut odd = false;
        for cell in 0..self.tiles.len() {
            while board.tile(cell) != cell {
                board.swap(cell, board.tile(cell));
                odd = !odd;
            }
        }
        odd
    }

    /// With both sides odd every move is an even permutation, so no moves sort an odd one.
    pub fn is_solvable(&self) -> bool {
        Axis::BOTH.iter().any(|&axis| self.shape.flips_parity(axis)) || !self.is_odd()
    }

    /// Whether every solution's length is odd, if the board fixes that: it does when every move
    /// is an odd permutation.
    pub fn length_is_odd(&self) -> Option<bool> {
        Axis::BOTH.iter().all(|&axis| self.shape.flips_parity(axis)).then(|| self.is_odd())
    }
}
