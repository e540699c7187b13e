//! Choosing among moves that the tables call draws, by the chance that the opponent goes wrong.

use super::searcher::Searcher;
use crate::games::yote::rules::{Grid, Position};
use crate::games::yote::search::endgames::Verdict;
use crate::games::yote::search::score::win_in;

/// An opponent is taken to see a loss that comes within this many plies.
const PLAIN_TO_SEE: u8 = 10;

/// What a drawing move offers, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chances {
    /// Only the quiet limit saves the game, with this many plies to spare.
    HoldingOn(u8),
    /// Of the opponent's replies that look safe, this percentage loses.
    Traps(usize),
    /// The win is so many plies too slow, as a negative number.
    Pressing(i16),
}

impl<G: Grid> Searcher<'_, G> {
    /// For the player who has just moved, and left the drawn position `after`.
    pub fn chances(&mut self, after: &Position<G::Set>) -> Chances {
        if after.ending(self.grid, self.rules).is_some() {
            return Chances::Traps(0);
        }
        match self.look_up(after) {
            Some(Verdict::SavedByTheLimit { mover_would_win: true, short_by }) => {
                Chances::HoldingOn(short_by)
            }
            Some(Verdict::SavedByTheLimit { short_by, .. }) => {
                Chances::Pressing(-i16::from(short_by))
            }
            _ => Chances::Traps(self.traps(after)),
        }
    }

    fn traps(&mut self, position: &Position<G::Set>) -> usize {
        let mut safe = 0;
        let mut traps = 0;
        for reply in self.list(position).moves {
            match self.known_score(&position.after(&reply), 0).and_then(win_in) {
                None => safe += 1,
                Some(plies) => traps += usize::from(plies > PLAIN_TO_SEE),
            }
        }
        (100 * traps).checked_div(safe + traps).unwrap_or(0)
    }
}
