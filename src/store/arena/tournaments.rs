//! Reading tournaments and their standings.

use sqlx_macros::FromRow;

use super::game::UNFINISHED;
use super::results::Tally;
use crate::store::access::Visibility;
use crate::store::error::Result;
use crate::store::handle::Store;
use crate::store::sql::{Sql, params, sql};
use crate::store::values::{Flag, Json, Time};

pub(crate) struct NewTournament {
    pub name: String,
    pub players: Vec<String>,
    pub games_per_pair: i64,
    pub games: i64,
    /// Those between two house levels.
    pub house_games: i64,
    pub terms: Json,
}

#[derive(FromRow)]
pub(crate) struct TournamentRow {
    pub id: String,
    pub name: String,
    pub games_per_pair: i64,
    /// Those still to begin.
    pub games_left: i64,
    pub games_playing: i64,
    pub is_closed: Flag,
    pub created_at: Time,
    pub terms: Json,
}

impl TournamentRow {
    pub fn is_finished(&self) -> bool {
        self.games_left == 0 && self.games_playing == 0
    }
}

#[derive(FromRow)]
pub(crate) struct StandingRow {
    pub player: String,
    #[sqlx(flatten)]
    pub tally: Tally,
}

pub(super) fn select_tournaments() -> Sql {
    sql!(
        "SELECT id, name, games_per_pair, games_left, coalesce(playing, 0) AS games_playing, \
         is_closed, created_at, terms FROM arena_tournaments LEFT JOIN \
         (SELECT tournament || '' AS of_name, count(*) AS playing FROM arena_games \
         WHERE status = 'playing' GROUP BY 1) AS busy ON of_name = name"
    )
}

/// Picks out the tournaments whose house levels have a game to play each other and are not playing
/// one, unless `most` such games are going on already.
pub(super) fn wanting_house_game(most: i64) -> Sql {
    let house_games = || {
        sql!("FROM arena_games WHERE")
            .then(UNFINISHED)
            .then("AND first_seat IS NULL AND second_seat IS NULL")
    };
    sql!("WHERE games_left > 0 AND house_games_left > 0 AND name NOT IN (SELECT tournament")
        .append(house_games())
        .then(") AND (SELECT count(*)")
        .append(house_games())
        .with(") < ?", params![most])
}

impl Store {
    pub async fn tournament(&self, name: &str) -> Result<Option<TournamentRow>> {
        self.database.read_first(select_tournaments().with("WHERE name = ?", params![name])).await
    }

    /// Newest first, and older than the one with the id `before`.
    pub async fn tournaments(
        &self,
        before: Option<&str>,
        limit: u32,
    ) -> Result<Vec<TournamentRow>> {
        let select = select_tournaments()
            .when("WHERE id < ?", before)
            .with("ORDER BY id DESC LIMIT ?", params![i64::from(limit)]);
        self.database.read_many(select, &Visibility::Everything).await
    }

    /// The most points first.
    pub async fn standings(&self, tournament: &str) -> Result<Vec<StandingRow>> {
        let select = sql!(
            "SELECT player, wins, draws, losses FROM arena_entrants WHERE tournament = ? \
             ORDER BY 2 * wins + draws DESC, player",
            tournament
        );
        self.database.read(select).await
    }

    /// Whether a game between house levels could begin, of which `most` may go on at once.
    pub async fn needs_house_game(&self, most: i64) -> Result<bool> {
        let select = sql!("SELECT 1 FROM arena_tournaments").append(wanting_house_game(most));
        self.database.finds_any(select.then("LIMIT 1")).await
    }
}
