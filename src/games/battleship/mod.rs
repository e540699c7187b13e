//! Battleship: a hidden fleet of straight ships lies on a grid, and the player strikes cells until
//! every ship cell is hit.
//!
//! Choose [`Rules`] and keep the shots in a [`History`]. Then [`odds`] counts the layouts that
//! still fit, each taken as equally likely, and [`choose_shot`] picks the next cell. [`hide`]
//! places a fleet, [`verify`] referees a game whose fleet is known, and [`trace`] makes one up.
//!
//! ```
//! use std::time::Duration;
//!
//! use solvery::Budget;
//! use solvery::battleship::{self, Cell, History, Layouts, Rules};
//!
//! let rules = Rules::default().with_size(1, 4)?.with_fleet(&[2])?;
//! let history = History::from_text(rules, "0 0 miss")?;
//! let budget = Budget::new(Duration::from_secs(10));
//!
//! let odds = battleship::odds(&history, 1, &budget)?;
//! assert_eq!(odds.layouts(), Layouts::Exactly(2));
//! assert_eq!(odds.probability(Cell::new(0, 3)?), 0.5);
//! assert_eq!(battleship::choose_shot(&history, 1, &budget)?.cell(), Cell::new(0, 2)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod operations;
mod rules;
mod search;
#[cfg(test)]
mod testing;
mod text;

pub(crate) use operations::{MOVE, Turn, read_turn};
pub use rules::{
    Cell, Culprit, Direction, History, Preset, Rules, Ship, Shot, ShotResult, Verdict, Violation,
    verify,
};
pub(crate) use rules::{Game, RawShot, by_rows};
pub use search::{
    Choice, Layouts, Method, NoShot, NoSuchGame, Odds, Opponent, Recipe, SamplingError, Trace,
    choose_shot, choose_shot_against, conflict, hide, odds, trace,
};
pub(crate) use search::{HiderTrainer, HunterTrainer, MeanShots};
pub(crate) use text::{
    Spelling, draw_snapshot, heat_map, labelled, mark_at, read_fleet, read_typed_cell,
    read_typed_shot,
};

use crate::operation::{Entry, Registration};

pub(crate) static GAME: Registration = Registration {
    name: "battleship",
    operations: &[
        Entry::of::<operations::Analyze>(),
        Entry::of::<operations::ChooseShot>(),
        Entry::of::<operations::BuildTrace>(),
        Entry::of::<operations::Hide>(),
        Entry::of::<operations::Verify>(),
    ],
    text_field: None,
    text_example: Some("4 4 miss\n6 6 hit\n6 7 hit\n6 8 sunk 3\n7 3 hit\n"),
    shorthand: Some(operations::PRESET),
    race: None,
    contest: None,
    tables: None,
};
