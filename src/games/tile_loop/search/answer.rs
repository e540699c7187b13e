//! What is known about a puzzle, while it is searched and afterwards.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::tile_loop::rules::Move;
use crate::search::Stopped;

/// What gave the answer.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = TileLoopMethod)]
#[non_exhaustive]
pub enum Method {
    /// The parity of the permutation.
    Parity,
    /// The exact search, IDA*.
    Search,
    /// The SAT solver.
    Sat,
    /// The construction from 3-cycles.
    Construction,
    /// Beam search, with simulated annealing.
    Beam,
}

/// Whether a puzzle can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// There are moves that solve it, within its limit if it has one.
    Solved,
    /// It is proved that no moves solve it: both sides are odd, and so is the permutation.
    WrongParity,
    /// It is proved that every solution has more moves than the puzzle's limit.
    NeedsMoreMoves,
    /// The search stopped before it could tell whether the limit is enough.
    Unknown,
}

/// What a search found out about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The puzzle's `max_moves`.
    pub(super) limit: Option<usize>,
    /// The shortest solution found, which may be over the limit.
    pub(super) shortest: Option<Vec<Move>>,
    pub(super) lower_bound: usize,
    /// The method that last found a shorter solution, or whose bound settled the question.
    pub(super) credited: Method,
    /// The method that is trying to prove a bound.
    pub(super) prover: Method,
    pub(super) stopped: Option<Stopped>,
}

impl Answer {
    /// Whether the puzzle can be solved. A puzzle with no limit is never [`Outcome::Unknown`].
    pub fn outcome(&self) -> Outcome {
        if self.moves().is_some() {
            Outcome::Solved
        } else if self.credited == Method::Parity {
            Outcome::WrongParity
        } else if self.limit.is_some_and(|limit| self.lower_bound > limit) {
            Outcome::NeedsMoreMoves
        } else {
            Outcome::Unknown
        }
    }

    /// The shortest solution found, if the outcome is [`Outcome::Solved`]. It has been replayed.
    pub fn moves(&self) -> Option<&[Move]> {
        self.shortest.as_deref().filter(|moves| self.limit.is_none_or(|limit| moves.len() <= limit))
    }

    /// Whether there are moves, and it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves().is_some_and(|moves| moves.len() == self.lower_bound)
    }

    /// It is proved that no solution has fewer moves. It is 0 for [`Outcome::WrongParity`].
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// What gave the answer or, if the outcome is unknown, what was trying to prove one.
    pub fn method(&self) -> Method {
        if self.outcome() == Outcome::Unknown { self.prover } else { self.credited }
    }

    /// Why the search ended with its question open, if it did: whether the limit is enough or,
    /// with no limit, whether the moves are the shortest.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// The length up to which a solution would be news, or `None` once the question is answered.
    pub(super) fn open_up_to(&self) -> Option<usize> {
        let held = self.shortest.as_ref().map_or(usize::MAX, Vec::len);
        let most = match self.limit {
            Some(limit) if held <= limit => return None,
            Some(limit) => limit,
            None => held.checked_sub(1)?,
        };
        (self.lower_bound <= most).then_some(most)
    }
}
