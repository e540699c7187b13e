//! A game in progress: the rules, the position, and whose turn it is.

use std::cmp::Ordering;

use super::bit_move::BitMove;
use super::colour::Colour;
use super::generator::{GO_ON, MoveGenerator, stop_if};
use super::grid::AnyGrid;
use super::moves::Move;
use super::outcome::Outcome;
use super::position::{Position, Side};
use super::variant::Rules;

/// The most moves that a record or a request may hold, and so that a refereed game may last.
pub(crate) const MAX_MOVES: usize = 20_000;
/// The most moves that a list holds.
const MAX_LISTED_MOVES: usize = 50_000;

/// The state of a game: its rules, the stones, and whose turn it is. It keeps no history.
///
/// It parses from a record of moves under the standard rules, and prints as a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    grid: AnyGrid,
    position: Position<u128>,
    to_move: Colour,
}

/// The moves that may be played in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegalMoves {
    /// Drops, then steps, then captures; at most 50,000, and none once the game has ended.
    pub moves: Vec<Move>,
    /// Whether there are more, as chains of jumps can give billions. Those can still be played.
    pub truncated: bool,
}

impl Game {
    /// The start: an empty board, every stone in reserve, and O to move.
    pub fn new(rules: Rules) -> Self {
        Self::at(rules, Position::start(&rules), Colour::O)
    }

    /// The same position, as if `plies` had passed since the last drop or capture.
    #[must_use]
    pub fn with_quiet_plies(mut self, plies: u32) -> Self {
        self.position.quiet = plies;
        self
    }

    /// The rules that the game is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The player to move.
    pub fn turn(&self) -> Colour {
        self.to_move
    }

    /// The stones that a player has yet to drop.
    pub fn reserve(&self, colour: Colour) -> u32 {
        self.side(colour).reserve.into()
    }

    /// The plies since the last drop or capture.
    pub fn quiet_plies(&self) -> u32 {
        self.position.quiet
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let ending = self.position.ending(self.grid, &self.rules)?;
        let winner = match ending.result {
            Ordering::Greater => Some(self.to_move),
            Ordering::Less => Some(self.to_move.other()),
            Ordering::Equal => None,
        };
        Some(Outcome { winner, reason: ending.reason })
    }

    /// Lists the moves of the player to move.
    pub fn legal_moves(&self) -> LegalMoves {
        let mut moves = Vec::new();
        let truncated = self.list_moves(|bits| moves.push(self.on_board(bits)));
        LegalMoves { moves, truncated }
    }
}

/// The bitboards behind a game, for the other rooms.
impl Game {
    pub(crate) fn at(rules: Rules, position: Position<u128>, to_move: Colour) -> Self {
        Self { rules, grid: rules.grid(), position, to_move }
    }

    pub(crate) fn grid(&self) -> AnyGrid {
        self.grid
    }

    pub(crate) fn position(&self) -> &Position<u128> {
        &self.position
    }

    pub(crate) fn side(&self, colour: Colour) -> Side<u128> {
        if colour == self.to_move { self.position.mover } else { self.position.waiter }
    }

    pub(crate) fn moves(&self) -> MoveGenerator<'_, AnyGrid> {
        MoveGenerator { grid: self.grid, rules: &self.rules, position: &self.position }
    }

    /// Shows `visit` each move that a list would hold, and says whether there are more. The list
    /// itself can take megabytes.
    pub(crate) fn list_moves(&self, mut visit: impl FnMut(BitMove<u128>)) -> bool {
        if self.outcome().is_some() {
            return false;
        }
        let mut room = 0..MAX_LISTED_MOVES;
        let flow = self.moves().all(|legal| {
            stop_if(room.next().is_none())?;
            visit(legal);
            GO_ON
        });
        flow.is_break()
    }

    /// A move on this game's board, in the form that callers get.
    pub(crate) fn on_board(&self, bits: BitMove<u128>) -> Move {
        Move { bits, height: self.rules.height, width: self.rules.width }
    }

    /// The game after a move that is known to be legal.
    pub(crate) fn after(&self, played: &BitMove<u128>) -> Self {
        Self { position: self.position.after(played), to_move: self.to_move.other(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::rules::{Blocked, QuietResult, Reason};
    use crate::games::yote::testing::game;

    #[test]
    fn endings_are_tested_in_order() {
        let small = Rules { height: 2, width: 3, stones: 6, draw_at: 1, ..Rules::STANDARD };
        let counted = Rules { quiet_result: QuietResult::MostStones, ..small };
        let harsh = Rules { blocked: Blocked::Loses, ..small };
        for (rules, board, reserves, quiet, winner, reason) in [
            (small, "X../...", [0, 0], 100, Some(Colour::X), Reason::AllCaptured),
            (small, "X../..O", [0, 0], 100, None, Reason::FewStones),
            (small, "XXX/OXX", [0, 0], 100, None, Reason::QuietLimit),
            (counted, "XXX/OXX", [0, 0], 100, Some(Colour::X), Reason::QuietLimit),
            (small, "XXX/OXX", [5, 0], 99, Some(Colour::O), Reason::Blocked),
            (small, "XXX/OXX", [4, 0], 99, None, Reason::Blocked),
            (harsh, "XXX/OXX", [5, 0], 99, Some(Colour::X), Reason::Blocked),
        ] {
            let game = game(rules, board, reserves).with_quiet_plies(quiet);
            assert_eq!(game.outcome(), Some(Outcome { winner, reason }));
        }
    }
}
