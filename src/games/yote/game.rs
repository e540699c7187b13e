//! A game in progress: the rules, the position, and whose turn it is.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{AnyGrid, Bits};
use super::moves::{Moves, stop_if};
use super::position::{Move, Position, Reason, Side};
use super::rules::Rules;

/// The most moves that a list holds.
pub(super) const MAX_LISTED_MOVES: usize = 50_000;

/// A player's stones. O moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteColour)]
pub(crate) enum Colour {
    #[serde(alias = "o")]
    O,
    #[serde(alias = "x")]
    X,
}

impl Colour {
    pub fn other(self) -> Self {
        match self {
            Self::O => Self::X,
            Self::X => Self::O,
        }
    }

    fn mark(self) -> char {
        match self {
            Self::O => 'O',
            Self::X => 'X',
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mark().fmt(f)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteOutcome)]
pub(crate) struct Outcome {
    /// `null` for a draw.
    pub winner: Option<Colour>,
    pub reason: Reason,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            Reason::AllCaptured => "every stone of one side is captured",
            Reason::FewStones => "too few stones are left",
            Reason::QuietLimit => "the quiet limit is reached",
            Reason::Blocked => "the player to move is blocked",
            Reason::MoveLimit => "the match's move limit is reached",
        };
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: {reason}"),
            None => write!(f, "a draw: {reason}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    rules: Rules,
    grid: AnyGrid,
    position: Position<u128>,
    to_move: Colour,
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::at(rules, Position::start(&rules), Colour::O)
    }

    pub(super) fn at(rules: Rules, position: Position<u128>, to_move: Colour) -> Self {
        Self { rules, grid: rules.grid(), position, to_move }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn grid(&self) -> AnyGrid {
        self.grid
    }

    pub(super) fn position(&self) -> &Position<u128> {
        &self.position
    }

    pub fn turn(&self) -> Colour {
        self.to_move
    }

    pub(super) fn side(&self, colour: Colour) -> Side<u128> {
        if colour == self.to_move { self.position.mover } else { self.position.waiter }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let ending = self.position.ending(self.grid, &self.rules)?;
        let winner = match ending.result {
            Ordering::Greater => Some(self.to_move),
            Ordering::Less => Some(self.to_move.other()),
            Ordering::Equal => None,
        };
        Some(Outcome { winner, reason: ending.reason })
    }

    pub(super) fn moves(&self) -> Moves<'_, AnyGrid> {
        Moves { grid: self.grid, rules: &self.rules, position: &self.position }
    }

    /// Up to [`MAX_LISTED_MOVES`] legal moves, and whether there are more.
    pub fn legal_moves(&self) -> (Vec<Move<u128>>, bool) {
        let mut listed = Vec::new();
        let truncated = self.outcome().is_none()
            && (self.moves())
                .all(|legal| {
                    listed.push(legal);
                    stop_if(listed.len() > MAX_LISTED_MOVES)
                })
                .is_break();
        listed.truncate(MAX_LISTED_MOVES);
        (listed, truncated)
    }

    /// The game after a legal move.
    pub fn after(&self, played: &Move<u128>) -> Self {
        Self { position: self.position.after(played), to_move: self.to_move.other(), ..*self }
    }

    /// The marks of a row, which counts from 0 at the bottom.
    pub(super) fn row(&self, row: u8) -> impl Iterator<Item = char> {
        let cells = row * self.rules.width..(row + 1) * self.rules.width;
        cells.map(|cell| {
            let mut colours = [Colour::O, Colour::X].into_iter();
            colours.find(|&colour| self.side(colour).board.has(cell)).map_or('.', Colour::mark)
        })
    }
}

/// The board with its coordinates, the reserves, and the turn or the outcome.
impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.rules.height).rev() {
            write!(f, "{:2}", row + 1)?;
            self.row(row).try_for_each(|mark| write!(f, " {mark}"))?;
            writeln!(f)?;
        }
        f.write_str("  ")?;
        ('a'..).take(self.rules.width.into()).try_for_each(|column| write!(f, " {column}"))?;
        let [o, x] = [Colour::O, Colour::X].map(|colour| self.side(colour).reserve);
        writeln!(f, "\nreserve: O {o}, X {x}; quiet plies: {}", self.position.quiet)?;
        match self.outcome() {
            Some(outcome) => writeln!(f, "{outcome}"),
            None => writeln!(f, "{} to move", self.to_move),
        }
    }
}
