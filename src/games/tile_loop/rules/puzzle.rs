//! A puzzle as it is sent, and once it is known to be right.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, Grid, Shape};
use crate::input::Invalid;
use crate::operation::Instance;

/// A board to sort.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TileLoopPuzzle)]
pub(crate) struct Setup {
    /// Rows that hold the tiles 1 to height × width, each once. Sides are 2 to 50.
    #[schema(value_type = Vec<Vec<u32>>, min_items = 2, max_items = 50)]
    pub grid: Grid,
    /// The most moves that a solution may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_moves: Option<u32>,
    /// The grid to reach. The default is reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<u32>>>)]
    pub goal: Option<Grid>,
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    /// The tiles under the numbers that the user gave them.
    pub start: Board,
    pub goal: Board,
    pub max_moves: Option<usize>,
}

impl Puzzle {
    /// Errors point into a request whose field `puzzle` is `setup`.
    pub fn new(setup: &Setup) -> Result<Self, Invalid> {
        let start = read_grid(&setup.grid).map_err(|fault| fault.at("/puzzle/grid"))?;
        let goal = match &setup.goal {
            Some(goal) => {
                read_goal(goal, start.shape()).map_err(|fault| fault.at("/puzzle/goal"))?
            }
            None => Board::solved(start.shape()),
        };
        Ok(Self { start, goal, max_moves: setup.max_moves.map(|moves| moves as usize) })
    }

    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// The start, with its tiles renamed so that the goal is reading order.
    pub fn board(&self) -> Board {
        let homes = self.goal.inverse();
        Board::from_fn(self.shape(), |cell| homes.tile(self.start.tile(cell)))
    }

    pub fn instance(&self) -> Instance {
        Instance::of(&Setup {
            grid: self.start.grid(),
            max_moves: self.max_moves.map(|moves| moves as u32),
            goal: (!self.goal.is_solved()).then(|| self.goal.grid()),
        })
    }
}

fn read_goal(grid: &Grid, shape: Shape) -> Result<Board, Invalid> {
    let goal = read_grid(grid)?;
    if goal.shape() != shape {
        let detail =
            format!("the goal is {}, but the grid is {}", goal.shape().size(), shape.size());
        return Err(Invalid::new("wrong-size", detail));
    }
    Ok(goal)
}

fn read_grid(grid: &Grid) -> Result<Board, Invalid> {
    let (height, width) = (grid.len(), grid.first().map_or(0, Vec::len));
    if let Some(row) = grid.iter().position(|row| row.len() != width) {
        let found = grid[row].len();
        let detail = format!("the grid is ragged: row {row} has length {found}, row 0 has {width}");
        return Err(Invalid::new("ragged-grid", detail).at(format_args!("/{row}")));
    }
    let shape = Shape::new(height, width).ok_or_else(|| {
        Invalid::new("out-of-range", format!("sides must be from 2 to 50, not {height}x{width}"))
    })?;
    let tiles = grid.concat();
    if let Some((cell, detail)) = misfit(&tiles, 1, |tile| tile.to_string()) {
        let [row, column] = shape.point(cell);
        return Err(Invalid::new("wrong-tiles", detail).at(format_args!("/{row}/{column}")));
    }
    Ok(Board::from_fn(shape, |cell| tiles[cell] as usize - 1))
}

/// The first tile that keeps `tiles` from being the numbers from `first` on, each once: its index,
/// and what is wrong with it.
pub(crate) fn misfit(
    tiles: &[u32],
    first: u32,
    name: impl Fn(u32) -> String,
) -> Option<(usize, String)> {
    let all = first..first + tiles.len() as u32;
    let mut seen = vec![false; tiles.len()];
    let index = tiles.iter().position(|tile| {
        !all.contains(tile) || std::mem::replace(&mut seen[(tile - first) as usize], true)
    })?;
    let missing = all.clone().find(|tile| !tiles.contains(tile))?;
    let fault = match all.contains(&tiles[index]) {
        true => "is repeated".to_owned(),
        false => format!("is not one of {} to {}", name(first), name(all.end - 1)),
    };
    Some((
        index,
        format!("tile {} {fault}, and tile {} is missing", name(tiles[index]), name(missing)),
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(setup: Value) -> Result<Puzzle, Invalid> {
        Puzzle::new(&serde_json::from_value(setup).unwrap())
    }

    #[test]
    fn a_bad_grid_is_named() {
        let cases = [
            (json!([[1, 2], [3, 3]]), "/1/1: tile 3 is repeated, and tile 4 is missing"),
            (json!([[0, 2], [3, 4]]), "/0/0: tile 0 is not one of 1 to 4, and tile 1 is missing"),
            (json!([[1, 2], [3]]), "/1: the grid is ragged: row 1 has length 1, row 0 has 2"),
            (json!([]), ": sides must be from 2 to 50, not 0x0"),
        ];
        for (grid, message) in cases {
            let refusal = read(json!({ "grid": grid })).unwrap_err();
            assert_eq!(refusal.to_string(), format!("/puzzle/grid{message}"));
        }
        let wide_goal = json!({ "grid": [[1, 2], [3, 4]], "goal": [[1, 2, 3], [4, 5, 6]] });
        assert_eq!(read(wide_goal).unwrap_err().code, "wrong-size");
    }

    #[test]
    fn spelling_out_the_usual_goal_gives_the_same_instance() {
        let instance =
            |goal| read(json!({ "grid": [[2, 1], [3, 4]], "goal": goal })).unwrap().instance();
        assert_eq!(instance(Value::Null).0, r#"{"grid":[[2,1],[3,4]]}"#);
        assert_eq!(instance(json!([[1, 2], [3, 4]])), instance(Value::Null));
        assert_ne!(instance(json!([[4, 2], [3, 1]])), instance(Value::Null));
    }
}
