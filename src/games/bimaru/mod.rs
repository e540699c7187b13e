//! Bimaru, or Battleship Solitaire: place a fleet of straight ships so that no two touch, even at
//! a corner, each row and column holds as many ship cells as its clue says, and every hint is met.
//!
//! Parse or build a [`Puzzle`], then [`solve`] it, [`count`] its solutions, [`advise`] a player or
//! [`verify`] an answer. [`generate`] makes new puzzles, and an editor can [`grade`] or [`repair`]
//! others. Rows and columns count from 0 at the top left.
//!
//! ```
//! use std::time::Duration;
//!
//! use solvery::{Budget, bimaru};
//!
//! let puzzle: bimaru::Puzzle = "3x3f2,1,1:1,1,1,2,0,1,L".parse()?;
//! let solutions = bimaru::solve(&puzzle, &Budget::new(Duration::from_secs(10)));
//! assert_eq!(solutions.is_unique(), Some(true));
//! assert_eq!(solutions.found()[0].to_string(), "lr.\n...\n..c");
//! assert!(bimaru::verify(&puzzle, "##.\n...\n..#").is_empty());
//! # Ok::<(), solvery::Invalid>(())
//! ```

mod operations;
mod rules;
mod search;
#[cfg(test)]
mod testing;
mod text;

pub(crate) use operations::{GENERATE, Order, SOLVE, read_order, read_puzzle};
pub use rules::{Axis, Hint, Position, Puzzle, Shape, Ship, Solution, Violation};
pub(crate) use search::examine;
pub use search::{
    Advice, Count, Difficulty, Generated, Grade, Grounds, Method, NoGrade, NoSuchPuzzle, Recipe,
    Repaired, Rule, Solutions, SolveOptions, Step, advise, count, generate, grade, repair, solve,
    solve_with,
};
pub(crate) use text::{BookPuzzle, book};
pub use text::{Format, dimacs, verify};

use crate::operation::{Entry, RaceEntry, Registration};

pub(crate) static GAME: Registration = Registration {
    name: "bimaru",
    operations: &[
        Entry::of::<operations::Solve>(),
        Entry::of::<operations::Count>(),
        Entry::of::<operations::Generate>(),
        Entry::of::<operations::GiveHint>(),
        Entry::of::<operations::Grade>(),
        Entry::of::<operations::Repair>(),
        Entry::of::<operations::Verify>(),
        Entry::of::<operations::Cnf>(),
    ],
    text_field: Some("puzzle"),
    text_example: Some(
        "ROW 2 3 1 1 4 0 2 1 2 4\nCOLUMN 2 2 3 1 1 3 1 6 0 1\n6\n\
         HINT 1 1 B\nHINT 1 5 B\nHINT 4 3 L\nHINT 4 5 R\nHINT 6 7 C\nHINT 9 0 C\n",
    ),
    shorthand: None,
    race: Some(RaceEntry::of::<operations::BimaruRace>()),
    contest: Some(operations::CONTEST),
    tables: None,
};
