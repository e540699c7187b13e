//! Finding, listing and changing games.

use super::changes::{Change, wait_for_changes};
use super::game::{GameStatus, UNFINISHED};
use super::reads::{Sighting, select_games};
use crate::store::access::Visibility;
use crate::store::arrival::Trip;
use crate::store::error::Result;
use crate::store::handle::Store;
use crate::store::sql::{NOW, Sql, params, sql};

/// A page ends before its moves pass this size, though it has at least one game.
const PAGE_BYTES: i64 = 512 << 10;
const MOST_OVERDUE_AT_A_TIME: i64 = 1024;

pub(crate) struct GameFilter {
    pub player: Option<String>,
    pub status: Option<GameStatus>,
    pub tournament: Option<String>,
    /// Only games older than the one with this id.
    pub before: Option<String>,
    pub limit: u32,
}

impl GameFilter {
    /// The ids and sizes of the newest games, and of one more, to tell whether a page follows.
    fn select_sizes(&self) -> Sql {
        if self.player.is_none() {
            return self.select_on_side("first_player");
        }
        // Each side has its own index, which gives its games in order.
        sql!("SELECT * FROM (")
            .append(self.select_on_side("first_player"))
            .then(") AS as_first UNION ALL SELECT * FROM (")
            .append(self.select_on_side("second_player"))
            .then(") AS as_second")
            .append(self.newest())
    }

    fn select_on_side(&self, player_column: &'static str) -> Sql {
        let status = self.status.map(<&str>::from);
        // Nearly every game finishes, so that status narrows less than anything else.
        let is_rare = self.status != Some(GameStatus::Finished);
        sql!("SELECT id, CAST(octet_length(moves) AS BIGINT) AS bytes FROM arena_games")
            .narrowest_first([
                ("status", status.filter(|_| is_rare)),
                ("tournament", self.tournament.as_deref()),
                (player_column, self.player.as_deref()),
                ("status", status.filter(|_| !is_rare)),
            ])
            .when("AND id < ?", self.before.as_ref())
            .append(self.newest())
    }

    fn newest(&self) -> Sql {
        sql!("ORDER BY id DESC LIMIT ?", i64::from(self.limit) + 1)
    }
}

impl Store {
    pub async fn game(&self, id: &str) -> Result<Option<Sighting>> {
        self.game_reads.ask(id.to_owned()).await
    }

    /// False if the game has changed since that version.
    pub async fn change_game(&self, change: Change) -> Result<bool> {
        self.game_changes.ask(change).await
    }

    pub async fn wait_for_game_changes(&self) -> Result<()> {
        wait_for_changes(&self.database).await
    }

    /// A page of games, newest first, and the filter's `before` for the next if there is one.
    pub async fn games(&self, filter: &GameFilter) -> Result<(Vec<Sighting>, Option<String>)> {
        let anyone = &Visibility::Everything;
        let sizes: Vec<(String, i64)> =
            self.database.read_many(filter.select_sizes(), anyone).await?;
        let mut ids = Vec::new();
        let mut bytes = 0;
        for (id, more) in sizes.iter().take(filter.limit as usize) {
            if !ids.is_empty() && bytes + more > PAGE_BYTES {
                break;
            }
            bytes += more;
            ids.push(id);
        }
        let Some(&last) = ids.last() else { return Ok((Vec::new(), None)) };
        let next = (ids.len() < sizes.len()).then(|| last.clone());

        let trip = Trip::begin();
        // A game's status may have changed since the first read.
        let select = select_games()
            .then("WHERE id IN")
            .any_of(&ids)
            .when("AND status || '' = ?", filter.status)
            .then("ORDER BY id DESC");
        let rows = self.database.read_sized(select, anyone, bytes).await?;
        Ok((rows.into_iter().map(|found| Sighting::new(found, trip)).collect(), next))
    }

    /// The ids of games in which a server must step in.
    pub async fn overdue_games(&self) -> Result<Vec<String>> {
        let select = sql!("SELECT id FROM arena_games WHERE").then(UNFINISHED).with(
            "AND due_at <= ? ORDER BY due_at DESC LIMIT ?",
            params![NOW, MOST_OVERDUE_AT_A_TIME],
        );
        Ok(self.database.read(select).await?.into_iter().map(|(id,)| id).collect())
    }
}
