//! What a player has noted of a game: a board, shots, or a board and the shots made since.

use super::board_marks::read_snapshot;
use super::given::{GivenShot, Spelling};
use crate::games::battleship::rules::{History, Letters, Rules, Snapshot};
use crate::input::Invalid;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub board: Option<Vec<String>>,
    pub shots: Vec<GivenShot>,
    /// What the board's own labels say.
    pub letters: Option<Letters>,
}

impl Record {
    /// Faults point into `/board` and `/shots`.
    pub fn history(&self, rules: Rules, spelling: Spelling) -> Result<History, Invalid> {
        let start = match &self.board {
            Some(rows) => read_snapshot(&rules, rows)?,
            None => Snapshot::default(),
        };
        let shots = spelling.shots(&self.shots, &rules.fleet)?;
        History::starting_from(rules, start).followed_by(&shots)
    }

    pub fn has_lettered_shot(&self) -> bool {
        self.shots.iter().any(|shot| shot.cell.is_some())
    }
}
