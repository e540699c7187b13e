//! The rules under every switch: boards, positions, moves, clocks and how a game ends.

mod bit_move;
mod bits;
mod clock;
mod colour;
mod game;
mod generator;
mod grid;
mod legality;
mod moves;
mod outcome;
mod position;
mod preset;
mod timed_game;
mod variant;

pub(crate) use bit_move::BitMove;
pub(crate) use bits::Bits;
pub(crate) use clock::Clock;
pub use colour::Colour;
pub(crate) use game::MAX_MOVES;
pub use game::{Game, LegalMoves};
pub(crate) use generator::{GO_ON, MoveGenerator, STOP, stop_if};
pub(crate) use grid::{Direction, Grid, StandardGrid};
pub use moves::Move;
pub(crate) use moves::{MoveParts, Square};
pub use outcome::{Outcome, Reason};
pub(crate) use position::{Position, Side};
pub(crate) use preset::Preset;
pub(crate) use timed_game::TimedGame;
pub use variant::{Blocked, Bonus, QuietResult, Rules};
