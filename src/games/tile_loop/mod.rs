//! Tile loop, also known as Loopover or Sixteen: sort a grid by shifting its rows and columns.
//!
//! A [`Move`] shifts one line by one cell, and the tile that falls off comes back at the other end.
//! [`solve`] finds a short solution of a [`Puzzle`] and tries to prove it the shortest, or decides
//! whether a given number of moves is enough. [`generate`] makes puzzles whose answer is known.
//!
//! ```
//! use std::time::Duration;
//!
//! use solvery::Budget;
//! use solvery::tile_loop::{self, Move, Puzzle};
//!
//! let puzzle: Puzzle = "4 2 3\n9 5 6\n1 7 8".parse()?;
//! let answer = tile_loop::solve(&puzzle, &Budget::new(Duration::from_secs(10)));
//!
//! let moves = answer.moves().expect("this board can be solved");
//! assert_eq!(moves, [Move::down(0), Move::left(2)]);
//! assert!(answer.is_optimal());
//! assert!(tile_loop::verify(&puzzle, moves).is_empty());
//! # Ok::<(), solvery::Invalid>(())
//! ```

mod operations;
mod rules;
mod search;
mod text;

pub use rules::{Axis, Move, Puzzle, Violation, verify};
pub use search::{
    Answer, Generated, Method, NoSuchPuzzle, Outcome, Recipe, SolveOptions, Strategy, dimacs,
    generate, solve, solve_with,
};

use crate::operation::{Entry, RaceEntry, Registration};
use operations::{Cnf, Generate, Solve, TileLoopRace, Verify};

pub(crate) static GAME: Registration = Registration {
    name: "tile-loop",
    operations: &[
        Entry::of::<Solve>(),
        Entry::of::<Generate>(),
        Entry::of::<Verify>(),
        Entry::of::<Cnf>(),
    ],
    text_field: Some("puzzle"),
    text_example: Some("3 2\n4 2 3\n9 5 6\n1 7 8\n"),
    shorthand: None,
    race: Some(RaceEntry::of::<TileLoopRace>()),
    contest: Some(operations::CONTEST),
    tables: Some(search::table_recipes),
};
