//! A puzzle that is known to be right.

use super::board::Board;
use super::shape::Shape;
use crate::input::Invalid;

/// A grid to sort, the grid to reach, and perhaps a limit on the moves.
///
/// It parses from any of the text formats, such as rows of numbers, and prints in one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The tiles under the numbers that the user gave them.
    pub(crate) start: Board,
    pub(crate) goal: Board,
    max_moves: Option<u32>,
}

impl Puzzle {
    /// A puzzle with no limit, whose goal is reading order. The rows of `grid` hold the tiles 1 to
    /// height × width, each once.
    ///
    /// # Errors
    ///
    /// If the grid is ragged, a side is not from 2 to 50, or the tiles are wrong.
    pub fn new(grid: &[impl AsRef<[u32]>]) -> Result<Self, Invalid> {
        let start = read_grid(grid).map_err(|fault| fault.at("/grid"))?;
        Ok(Self::of(start))
    }

    /// Sets the grid to reach.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the goal has another size.
    pub fn with_goal(self, goal: &[impl AsRef<[u32]>]) -> Result<Self, Invalid> {
        let goal = read_grid(goal).map_err(|fault| fault.at("/goal"))?;
        if goal.shape() != self.shape() {
            let wanted = self.shape().size();
            let detail = format!("the goal is {}, but the grid is {wanted}", goal.shape().size());
            return Err(Invalid::new("wrong-size", detail).at("/goal"));
        }
        Ok(Self { goal, ..self })
    }

    /// Sets the most moves that a solution may have; `None` takes the limit away.
    #[must_use]
    pub fn with_max_moves(self, max_moves: impl Into<Option<u32>>) -> Self {
        Self { max_moves: max_moves.into(), ..self }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape().height()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape().width()
    }

    /// The rows at the start, top first.
    pub fn grid(&self) -> Vec<Vec<u32>> {
        self.start.grid()
    }

    /// The rows to reach, top first.
    pub fn goal(&self) -> Vec<Vec<u32>> {
        self.goal.grid()
    }

    /// The most moves that a solution may have, if there is a limit.
    pub fn max_moves(&self) -> Option<u32> {
        self.max_moves
    }

    pub(crate) fn of(start: Board) -> Self {
        Self { goal: Board::solved(start.shape()), start, max_moves: None }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// `max_moves` as a length.
    pub(crate) fn limit(&self) -> Option<usize> {
        self.max_moves.map(|moves| moves as usize)
    }

    /// The start, with its tiles renamed so that the goal is reading order.
    pub(crate) fn board(&self) -> Board {
        let homes = self.goal.inverse();
        Board::from_fn(self.shape(), |cell| homes.tile(self.start.tile(cell)))
    }
}

fn read_grid(grid: &[impl AsRef<[u32]>]) -> Result<Board, Invalid> {
    let rows: Vec<&[u32]> = grid.iter().map(AsRef::as_ref).collect();
    let height = rows.len();
    let width = rows.first().map_or(0, |row| row.len());
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        let found = rows[row].len();
        let detail = format!("the grid is ragged: row {row} has length {found}, row 0 has {width}");
        return Err(Invalid::new("ragged-grid", detail).at(format_args!("/{row}")));
    }
    let shape = Shape::new(height, width).ok_or_else(|| {
        Invalid::new("out-of-range", format!("sides must be from 2 to 50, not {height}x{width}"))
    })?;
    let tiles = rows.concat();
    if let Some(Misfit { index, detail }) = misfit(&tiles, 1, |tile| tile.to_string()) {
        let [row, column] = shape.point(index);
        return Err(Invalid::new("wrong-tiles", detail).at(format_args!("/{row}/{column}")));
    }
    Ok(Board::from_fn(shape, |cell| tiles[cell] as usize - 1))
}

/// A tile that is repeated or out of range.
pub(crate) struct Misfit {
    pub index: usize,
    pub detail: String,
}

/// The first tile that keeps `tiles` from being the numbers from `first` on, each once.
pub(crate) fn misfit(tiles: &[u32], first: u32, name: impl Fn(u32) -> String) -> Option<Misfit> {
    let all = first..first + tiles.len() as u32;
    let mut seen = vec![false; tiles.len()];
    let index = tiles.iter().position(|tile| {
        !all.contains(tile) || std::mem::replace(&mut seen[(tile - first) as usize], true)
    })?;
    let tile = tiles[index];
    let missing = all.clone().find(|tile| !tiles.contains(tile))?;
    let fault = if all.contains(&tile) {
        "is repeated".to_owned()
    } else {
        format!("is not one of {} to {}", name(first), name(all.end - 1))
    };
    let detail = format!("tile {} {fault}, and tile {} is missing", name(tile), name(missing));
    Some(Misfit { index, detail })
}
