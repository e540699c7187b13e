//! What a player thinks of a position.

use super::score::{self, STONE, Score};
use crate::games::yote::rules::{BitMove, Game, Move};
use crate::search::Stopped;

/// A move, and what a player thinks that it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub(super) played: Move,
    pub(super) score: Score,
}

impl Candidate {
    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// In stones, for the side that plays the move. A proved win is 100 and a proved loss -100.
    /// From a player that does not search, it is the lead after the move.
    pub fn score(&self) -> f64 {
        score::in_stones(self.score)
    }

    /// `Some` if a win is proved: it can be forced within this many plies, counting this move.
    pub fn win_in(&self) -> Option<u32> {
        score::win_in(self.score).map(u32::from)
    }

    /// `Some` if a loss is proved: the opponent can force it within this many plies, counting
    /// this move.
    pub fn loss_in(&self) -> Option<u32> {
        score::loss_in(self.score).map(u32::from)
    }
}

/// A player's choice of move, and what lies behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) candidates: Vec<Candidate>,
    pub(super) line: Vec<Move>,
    pub(super) depth: u8,
    pub(super) nodes: u64,
    pub(super) stopped: Option<Stopped>,
}

impl Analysis {
    /// The move that the player chose.
    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The ranked moves, best first and never none.
    /// [`Player::with_top`](crate::yote::Player::with_top) asks for more than one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The principal variation: the best move, and the play expected after it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The last depth that was searched to its end, in plies.
    pub fn depth(&self) -> u32 {
        self.depth.into()
    }

    /// The positions that were searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why the budget ended the search, if it did; the moves are legal either way. `None` means
    /// that the player reached its own limits or a proof, so the same seed repeats the result.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// Scores moves by the lead in stones that they leave. There must be at least one.
    pub(super) fn unsearched(game: &Game, ranked: &[BitMove<u128>]) -> Self {
        let candidates = ranked.iter().map(|played| Candidate {
            played: game.on_board(*played),
            score: -game.after(played).position().lead() * STONE,
        });
        let line = vec![game.on_board(ranked[0])];
        Self { candidates: candidates.collect(), line, depth: 0, nodes: 0, stopped: None }
    }
}
