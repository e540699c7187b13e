//! The arena: games under clocks, ratings and tournaments. The database holds all of its state, so
//! any process can go on with any game.

mod game;
mod handle;
mod house;
mod limits;
mod names;
mod play;
mod ratings;
mod recent;
mod round_robin;
mod seating;
mod table;
mod timekeeping;
mod tournaments;
mod wish;

pub(crate) use game::Game;
pub(crate) use handle::Arena;
pub(crate) use play::MoveRequest;
pub(crate) use ratings::RatedPlayer;
pub(crate) use seating::Seated;
pub(crate) use tournaments::{Standing, Tournament, TournamentDefinition};
pub(crate) use wish::GameRequest;
