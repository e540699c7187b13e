//! Yote, a West African capture game for two.
//!
//! Players drop stones from a reserve onto the board, step them along rows and columns, and
//! capture by jumping; each jump may earn the removal of one more enemy stone. A [`Game`] checks
//! moves under any [`Rules`], [`choose_move`] asks a [`Player`] for one, and [`play_match`]
//! measures one player against another.
//!
//! ```
//! use std::time::Duration;
//!
//! use solvery::Budget;
//! use solvery::yote::{self, Colour, Game, Player};
//!
//! let game: Game = "1. a3 f1 2. e5 b3".parse()?;
//! let player = Player::default().with_depth(4)?;
//! let analysis = yote::choose_move(&game, &player, 1, &Budget::new(Duration::from_secs(10)))?;
//!
//! let best = analysis.best().played();
//! assert_eq!(best.to_string(), "a3c3xf1");
//! assert_eq!(game.play(best)?.turn(), Colour::X);
//! # Ok::<(), solvery::Invalid>(())
//! ```

mod operations;
mod rules;
mod search;
#[cfg(test)]
mod testing;
mod text;

pub(crate) use operations::{
    Bout, Moved, Setup, Switches, Terms, WireClock, WireOutcome, WireRules,
};
pub(crate) use rules::Clock;
pub use rules::{
    Blocked, Bonus, Colour, Game, LegalMoves, Move, Outcome, QuietResult, Reason, Rules,
};
pub use search::{
    Analysis, Candidate, Elo, Entrant, Evaluation, Match, MatchGame, MatchResult, Player,
    PlayerKind, choose_move, perft, play_match,
};
pub(crate) use search::{Level, MAX_DEPTH, NetworkTrainer, TexelTuner};
pub(crate) use text::{PositionString, RulesLine};

use crate::operation::{Entry, Registration};
use operations::{ChooseMove, PlayMatch, ReviewGame, ShowPosition};

pub(crate) static GAME: Registration = Registration {
    name: "yote",
    operations: &[
        Entry::of::<ShowPosition>(),
        Entry::of::<ChooseMove>().also_at("/move"),
        Entry::of::<PlayMatch>(),
        Entry::of::<ReviewGame>(),
    ],
    text_field: None,
    text_example: Some("1. a3 f1\n2. e5 b3\n"),
    shorthand: Some(operations::PRESET),
    race: None,
    contest: None,
    tables: Some(search::table_recipes),
};
