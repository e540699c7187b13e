//! The grids of a trace, kept compactly until they are written.

use serde::{Deserialize, Serialize, Serializer};

use crate::games::tile_loop::rules::{Board, Grid, Move, Shape};

/// In JSON, a list of grids. As a `Vec` for each row, small grids would take six times that.
#[derive(Debug, Deserialize)]
#[serde(from = "Vec<Grid>")]
pub(super) struct Grids {
    height: usize,
    width: usize,
    /// Grid after grid, in reading order.
    tiles: Vec<u16>,
}

impl Grids {
    /// The grid after each of the moves.
    pub fn along(start: &Board, moves: &[Move]) -> Self {
        let shape = start.shape();
        let mut tiles = Vec::with_capacity(moves.len() * shape.cells());
        start.after_watched(moves, |board| tiles.extend(board.tiles().map(|tile| tile as u16 + 1)));
        Self { height: shape.height(), width: shape.width(), tiles }
    }

    /// At least the length of one grid in a list in JSON.
    pub fn json_bytes_each(shape: Shape) -> usize {
        let digits = shape.cells().ilog10() as usize + 1;
        shape.cells() * (digits + ",".len()) + (shape.height() + 1) * "[]".len()
    }
}

impl From<Vec<Grid>> for Grids {
    fn from(grids: Vec<Grid>) -> Self {
        let rows = grids.iter().flatten();
        Self {
            height: grids.first().map_or(1, Vec::len),
            width: rows.clone().next().map_or(1, Vec::len),
            tiles: rows.flatten().map(|&tile| tile as u16).collect(),
        }
    }
}

impl Serialize for Grids {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grids = self.tiles.chunks(self.height * self.width);
        serializer.collect_seq(grids.map(|grid| Vec::from_iter(grid.chunks(self.width))))
    }
}
