//! A game's row.

use sqlx_macros::FromRow;

use crate::store::values::{Flag, Json, Time, hash_of, random_hex, stored_as};

/// Picks out the games that are not over, through the index on their status.
pub(super) const UNFINISHED: &str = "status IN ('waiting', 'playing')";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum GameStatus {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

stored_as!(GameStatus => String, write: <&str>::from, read: |name| Ok(name.parse()?));

impl GameStatus {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Aborted)
    }
}

/// The secret that lets its holder play one side of one game.
#[derive(Clone)]
pub(crate) struct Seat(pub String);

stored_as!(Seat => String, write: |seat: &Seat| seat.0.clone(), read: |text| Ok(Seat(text)));

impl Seat {
    pub fn random() -> Self {
        Self(random_hex::<16>())
    }

    /// Hashes are compared, so that the time taken says nothing about the secret.
    pub fn is(&self, offered: &str) -> bool {
        hash_of(&self.0) == hash_of(offered)
    }
}

#[derive(Clone, FromRow)]
pub(crate) struct GameRow {
    pub id: String,
    pub status: GameStatus,
    pub first_player: Option<String>,
    pub second_player: Option<String>,
    pub first_seat: Option<Seat>,
    pub second_seat: Option<Seat>,
    /// The only opponent that may join, if there is one.
    pub invited: Option<String>,
    pub tournament: Option<String>,
    pub is_rated: Flag,
    pub seed: i64,
    pub created_at: Time,
    pub version: i64,
    pub turn_began_at: Time,
    pub due_at: Time,
    pub terms: Json,
    pub state: Json,
    /// Each is followed by a space.
    pub moves: String,
}

impl GameRow {
    pub(super) const COLUMNS: &str = "id, status, first_player, second_player, first_seat, \
        second_seat, invited, tournament, is_rated, seed, created_at, version, turn_began_at, \
        due_at, terms, state, moves";

    /// In the order that they move.
    pub fn players(&self) -> [Option<&str>; 2] {
        [self.first_player.as_deref(), self.second_player.as_deref()]
    }

    pub fn seats(&self) -> [Option<&Seat>; 2] {
        [self.first_seat.as_ref(), self.second_seat.as_ref()]
    }

    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.moves.split_terminator(' ')
    }
}
