//! What the sweep counts, in terms that suit any game of ships on a board.

/// A row and a column.
type Cell = (usize, usize);

/// A fleet to place on a board, so that no two ships come too close.
#[derive(Clone, Debug)]
pub(crate) struct Packing {
    pub rows: usize,
    /// The sweep's states grow exponentially with these.
    pub columns: usize,
    /// The water that must lie between two ships.
    pub margin: usize,
    /// The number of ships of each kind, the longest first.
    pub fleet: Vec<usize>,
    /// Every place that a ship may take.
    pub pieces: Vec<Piece>,
    /// The cells that a ship must cover. No piece may have one of them in its margin.
    pub required: Vec<Cell>,
    pub quotas: Vec<Quota>,
}

/// A place for a ship.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// Its index in the fleet.
    pub kind: usize,
    /// Its top left cell.
    pub corner: Cell,
    pub height: usize,
    pub width: usize,
}

/// The weights of those of `cells` that ships cover add up to `total`.
#[derive(Clone, Debug)]
pub(crate) struct Quota {
    pub cells: Vec<(Cell, usize)>,
    pub total: usize,
}

impl Packing {
    /// Swaps rows for columns. The pieces keep their order.
    pub fn transpose(&mut self) {
        let turn = |(row, column): &mut Cell| std::mem::swap(row, column);
        std::mem::swap(&mut self.rows, &mut self.columns);
        for piece in &mut self.pieces {
            turn(&mut piece.corner);
            std::mem::swap(&mut piece.height, &mut piece.width);
        }
        self.required.iter_mut().for_each(turn);
        for quota in &mut self.quotas {
            quota.cells.iter_mut().for_each(|(cell, _)| turn(cell));
        }
    }

    /// The rows and columns of a piece's box: with its margin to the right and below, as far as
    /// the board goes. Ships keep their distance exactly when their boxes do not overlap.
    pub(super) fn box_of(&self, piece: &Piece) -> (usize, usize) {
        let (row, column) = piece.corner;
        let height = (piece.height + self.margin).min(self.rows - row);
        (height, (piece.width + self.margin).min(self.columns - column))
    }
}

impl Quota {
    /// What a ship there would add.
    pub(super) fn share_of(&self, piece: &Piece) -> usize {
        let (top, left) = piece.corner;
        let is_covered = |&&((row, column), _): &&(Cell, usize)| {
            (top..top + piece.height).contains(&row) && (left..left + piece.width).contains(&column)
        };
        self.cells.iter().filter(is_covered).map(|(_, weight)| weight).sum()
    }
}
