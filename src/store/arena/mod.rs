//! The arena's tables. A game's rules, position and clocks are JSON that is not looked into here.

pub(super) mod changes;
mod game;
mod listing;
mod lobby;
mod pairings;
mod ratings;
pub(super) mod reads;
mod results;
mod tournaments;

pub(crate) use changes::Change;
pub(crate) use game::{GameRow, GameStatus, Seat};
pub(crate) use listing::GameFilter;
pub(crate) use lobby::Lobby;
pub(crate) use pairings::PairingRow;
pub(crate) use ratings::{RatingFilter, RatingPlace, RatingRow};
pub(crate) use reads::Sighting;
pub(crate) use results::{Contestant, GameResult, Tally};
pub(crate) use tournaments::{NewTournament, StandingRow, TournamentRow};
