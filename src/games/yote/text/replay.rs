//! Playing moves that are written down.

use std::str::FromStr;

use super::grammar::Records;
use crate::games::yote::rules::{Game, Move, Rules};
use crate::input::{Invalid, only, read_all};

impl Game {
    /// The game after a record of moves, such as `1. c3 d4 2. c3c4`. Move numbers, titles and `#`
    /// comments are skipped. A record that starts with a position's string is played from there,
    /// under this game's rules. One with a line such as `Rules: basic` is a new game under those.
    ///
    /// ```
    /// use solvery::yote::Game;
    ///
    /// let game: Game = "6/2O3/2X3/6/6 O 11 11 0\n1. c4xc2!".parse()?;
    /// assert_eq!(game.rows()[3], "..O...");
    /// # Ok::<(), solvery::Invalid>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a word is no move, a move is illegal, there are more than 20,000 of them, the position
    /// does not fit the rules, or the text holds several records.
    pub fn play_record(&self, record: &str) -> Result<Self, Invalid> {
        let (record, notes) = only(read_all::<Records>(record))?;
        let game = record.rules.map_or(*self, Self::new);
        let start = match record.start {
            Some(start) => start.to_game(*game.rules()).map_err(|fault| fault.at("/position")),
            None => Ok(game),
        };
        start.and_then(|start| start.replay(&record.moves)).map_err(|fault| notes.locate(fault))
    }

    /// The game after moves that are each a text. A fault points at its move.
    pub(crate) fn replay(&self, moves: &[impl AsRef<str>]) -> Result<Self, Invalid> {
        self.replay_watched(moves, |_| {})
    }

    /// The same, showing `watch` each move.
    pub(crate) fn replay_watched(
        &self,
        moves: &[impl AsRef<str>],
        mut watch: impl FnMut(Move),
    ) -> Result<Self, Invalid> {
        let mut game = *self;
        for (index, text) in moves.iter().enumerate() {
            let read = game.read_move(text.as_ref());
            let played = read.map_err(|fault| fault.at(format_args!("/moves/{index}")))?;
            watch(played);
            game = game.after(&played.bits);
        }
        Ok(game)
    }
}

/// Plays a record from the start, under the standard rules. See [`Game::play_record`].
impl FromStr for Game {
    type Err = Invalid;

    fn from_str(record: &str) -> Result<Self, Invalid> {
        Self::new(Rules::STANDARD).play_record(record)
    }
}
