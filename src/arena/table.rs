//! Setting a game up, and beginning it once both players are there.

use std::sync::Arc;

use super::game::{Game, due_in};
use super::limits::MOST_RATED_MEETINGS;
use crate::games::{Bout, Level, Terms};
use crate::rejection::Rejection;
use crate::search::Seed;
use crate::store::{Flag, GameRow, GameStatus, Json, Lobby, Seat, Sighting, Time, new_id};

/// A game that is not yet stored as it is here.
pub(super) struct Table {
    pub row: GameRow,
    bout: Bout,
    /// False for a waiting game that is being joined.
    pub is_new: bool,
}

impl Table {
    pub fn new(terms: Terms, players: [Option<&str>; 2], tournament: Option<&str>) -> Self {
        let bout = Bout::new(terms);
        let now = Time::now();
        let [first_seat, second_seat] = players
            .map(|name| name.filter(|name| Level::named(name).is_none()).map(|_| Seat::random()));
        let [first_player, second_player] = players.map(|name| name.map(String::from));
        let row = GameRow {
            id: new_id(),
            status: GameStatus::Waiting,
            first_player,
            second_player,
            first_seat,
            second_seat,
            invited: None,
            tournament: tournament.map(String::from),
            is_rated: Flag(false),
            seed: Seed::random().get() as i64,
            created_at: now,
            version: 0,
            // The store sets these two by its own clock.
            turn_began_at: now,
            due_at: now,
            terms: Json::of(&terms),
            state: Json::of(&bout.state()),
            moves: String::new(),
        };
        Self { row, bout, is_new: true }
    }

    pub fn joining(waiting: Sighting, player: &str) -> Result<Self, Rejection> {
        let Game { row, bout, .. } = waiting.try_into()?;
        let mut row = Arc::unwrap_or_clone(row);
        let (name, seat) = match row.first_player {
            None => (&mut row.first_player, &mut row.first_seat),
            Some(_) => (&mut row.second_player, &mut row.second_seat),
        };
        *name = Some(player.to_owned());
        *seat = Some(Seat::random());
        Ok(Self { row, bout, is_new: false })
    }

    /// If both players are there, the game begins.
    pub async fn save(self, lobby: &mut Lobby<'_>) -> Result<Game, Rejection> {
        let Self { mut row, bout, .. } = self;
        if let [Some(first), Some(second)] = row.players() {
            let players = [first, second];
            let mut is_rated = bout.terms().can_be_rated();
            if let Some(tournament) = &row.tournament {
                let is_between_levels = row.seats().iter().all(Option::is_none);
                lobby.count_pairing(tournament, players, is_between_levels).await?;
            } else if is_rated {
                is_rated = lobby.count_meeting(players).await? <= MOST_RATED_MEETINGS;
            }
            row.is_rated = Flag(is_rated);
            row.status = GameStatus::Playing;
        }
        lobby.save(&row, due_in(&row, &bout).into()).await?.try_into()
    }
}
