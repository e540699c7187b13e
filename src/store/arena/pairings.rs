//! What the lobby does for tournaments: making and closing them, and counting their games.

use sqlx_macros::FromRow;

use super::lobby::Lobby;
use super::tournaments::{NewTournament, TournamentRow, select_tournaments, wanting_house_game};
use crate::store::error::Result;
use crate::store::session::only;
use crate::store::sql::{Insert, NOW, params, sql};
use crate::store::values::new_id;

/// The games that two entrants have begun on these sides.
#[derive(FromRow)]
pub(crate) struct PairingRow {
    pub first_player: String,
    pub second_player: String,
    pub begun: i64,
}

impl Lobby<'_> {
    pub async fn tournament(&mut self, name: &str) -> Result<Option<TournamentRow>> {
        let select = select_tournaments().with("WHERE name = ?", params![name]);
        Ok(self.session.query(select).await?.pop())
    }

    /// Those that have games to begin.
    pub async fn count_open_tournaments(&mut self) -> Result<i64> {
        let select = sql!("SELECT count(*) FROM arena_tournaments WHERE games_left > 0");
        only(self.session.query(select).await?).map(|(count,)| count)
    }

    pub async fn create_tournament(&mut self, new: &NewTournament) -> Result<()> {
        let NewTournament { name, players, games_per_pair, games, house_games, terms } = new;
        let insert = sql!(
            "INSERT INTO arena_tournaments \
             (id, name, games_per_pair, games_left, house_games_left, created_at, terms) VALUES"
        );
        let values = params![new_id(), name, games_per_pair, games, house_games, NOW, terms];
        self.session.execute(insert.list(values)).await?;

        let enter =
            Insert { head: "INSERT INTO arena_entrants (tournament, player)", on_conflict: "" };
        let rows = players.iter().map(|player| params![name, player]).collect();
        self.session.insert(&enter, rows).await
    }

    /// Drops the games that have not begun, and aborts those that are waiting.
    pub async fn close_tournament(&mut self, name: &str) -> Result<()> {
        let close = sql!(
            "UPDATE arena_tournaments SET is_closed = 1, games_left = 0, house_games_left = 0 \
             WHERE name = ?",
            name
        );
        self.session.execute(close).await?;
        // In the order that changes lock them.
        self.waiting_in(name).await?;
        let abort = sql!(
            "UPDATE arena_games SET status = 'aborted', version = version + 1 \
             WHERE status = 'waiting' AND tournament || '' = ? RETURNING id",
            name
        );
        let aborted: Vec<(String,)> = self.session.query(abort).await?;
        self.changed.extend(aborted.into_iter().map(|(id,)| id));
        Ok(())
    }

    pub async fn entrants(&mut self, tournament: &str) -> Result<Vec<String>> {
        let select = sql!(
            "SELECT player FROM arena_entrants WHERE tournament = ? ORDER BY player",
            tournament
        );
        Ok(self.session.query(select).await?.into_iter().map(|(player,)| player).collect())
    }

    /// Those in which any of `players` has a part, some perhaps twice. There must be a player.
    pub async fn pairings(
        &mut self,
        tournament: &str,
        players: &[&str],
    ) -> Result<Vec<PairingRow>> {
        let on_side = |column| {
            sql!("SELECT first_player, second_player, begun FROM arena_pairings")
                .with("WHERE tournament = ? AND", params![tournament])
                .then(column)
                .then("IN")
                .any_of(players)
        };
        let select = on_side("first_player").then("UNION ALL").append(on_side("second_player"));
        self.session.query(select).await
    }

    pub async fn count_pairing(
        &mut self,
        tournament: &str,
        [first, second]: [&str; 2],
        is_between_levels: bool,
    ) -> Result<()> {
        let count = sql!(
            "INSERT INTO arena_pairings (tournament, first_player, second_player, begun) \
             VALUES (?, ?, ?, 1) ON CONFLICT (tournament, first_player, second_player) \
             DO UPDATE SET begun = arena_pairings.begun + 1",
            tournament,
            first,
            second
        );
        self.session.execute(count).await?;
        let count_down = sql!(
            "UPDATE arena_tournaments SET games_left = games_left - 1, \
             house_games_left = house_games_left - ? WHERE name = ?",
            i64::from(is_between_levels),
            tournament
        );
        self.session.execute(count_down).await
    }

    /// See [`Store::needs_house_game`](crate::store::Store::needs_house_game).
    pub async fn next_for_house_game(&mut self, most: i64) -> Result<Option<TournamentRow>> {
        let select = select_tournaments().append(wanting_house_game(most));
        // At random, so that a long tournament does not keep the others waiting.
        Ok(self.session.query(select.then("ORDER BY random() LIMIT 1")).await?.pop())
    }
}
