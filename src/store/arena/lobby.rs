//! The transaction in which players are seated. One runs at a time, among all processes.
//!
//! Locking rows would not do: two requests that find no waiting game have no row in common, and
//! would each wait in a new one.

use super::game::{GameRow, GameStatus, UNFINISHED};
use super::reads::{Sighting, select_games};
use crate::store::arrival::Trip;
use crate::store::error::Result;
use crate::store::handle::Store;
use crate::store::idempotency::{self, Earlier, IdempotencyKey};
use crate::store::session::{Session, only};
use crate::store::signals::{Signals, Topic};
use crate::store::sql::{FromNow, NOW, Sql, params, sql};
use crate::store::values::{Json, Micros};

pub(crate) struct Lobby<'a> {
    pub(super) session: Session,
    signals: &'a Signals,
    /// The games whose waiters are to be woken after the commit.
    pub(super) changed: Vec<String>,
}

impl Store {
    pub async fn enter_lobby(&self) -> Result<Lobby<'_>> {
        let mut session = self.database.begin().await?;
        // The number is "arena" in ASCII. On SQLite, beginning has already locked everything.
        session.execute(sql!("SELECT 1").locking(", pg_advisory_xact_lock(418531077729)")).await?;
        Ok(Lobby { session, signals: &self.signals, changed: Vec::new() })
    }
}

impl Lobby<'_> {
    pub async fn commit(self) -> Result<()> {
        self.session.commit().await?;
        for id in &self.changed {
            self.signals.announce(Topic::Game(id));
        }
        Ok(())
    }

    pub async fn roll_back(self) -> Result<()> {
        self.session.roll_back().await
    }

    pub async fn earlier_use(&mut self, key: &IdempotencyKey) -> Result<Option<Earlier>> {
        Ok(self.session.query(idempotency::select_earlier(key)).await?.pop())
    }

    /// False if a request of another kind has taken the key meanwhile.
    pub async fn take_key(&mut self, key: &IdempotencyKey, game: &str) -> Result<bool> {
        Ok(idempotency::take(&mut self.session, key, game).await?.is_none())
    }

    pub async fn game(&mut self, id: &str) -> Result<Option<Sighting>> {
        self.sight(select_games().with("WHERE id = ?", params![id])).await
    }

    /// The unfinished games of all players, and of one.
    pub async fn count_unfinished(&mut self, player: &str) -> Result<(i64, i64)> {
        let select = sql!(
            "SELECT count(*), count(*) FILTER (WHERE first_player = ? OR second_player = ?) \
             FROM arena_games WHERE",
            player,
            player
        );
        only(self.session.query(select.then(UNFINISHED)).await?)
    }

    /// The oldest game outside tournaments that `player` may join. `sides` says which of the two
    /// they would take.
    pub async fn oldest_suitable(
        &mut self,
        terms: &Json,
        player: &str,
        opponent: Option<&str>,
        sides: [bool; 2],
    ) -> Result<Option<Sighting>> {
        const HOST: &str = "AND coalesce(first_player, second_player)";
        let mut select = select_waiting(None)
            .with("AND terms = ? AND coalesce(invited, ?) = ?", params![terms, player, player])
            .then(HOST)
            .with("<> ?", params![player]);
        if let Some(opponent) = opponent {
            select = select.then(HOST).with("= ?", params![opponent]);
        }
        let vacancy = match sides {
            [true, false] => "AND first_player IS NULL",
            [false, true] => "AND second_player IS NULL",
            _ => "",
        };
        self.sight(select.then(vacancy).then("ORDER BY id LIMIT 1").locking("FOR UPDATE")).await
    }

    /// The oldest first. They are locked, so none is aborted before the commit.
    pub async fn waiting_in(&mut self, tournament: &str) -> Result<Vec<Sighting>> {
        let select = select_waiting(Some(tournament)).then("ORDER BY id").locking("FOR UPDATE");
        self.sight_all(select).await
    }

    /// Counts a game between two players, and gives its number among theirs of this day in UTC.
    pub async fn count_meeting(&mut self, mut names: [&str; 2]) -> Result<i64> {
        names.sort_unstable();
        let count = sql!(
            "INSERT INTO arena_meetings (lesser_name, greater_name, day, games) \
             VALUES (?, ?, ? / ?, 1) ON CONFLICT (lesser_name, greater_name) DO UPDATE \
             SET day = excluded.day, games = CASE WHEN arena_meetings.day = excluded.day \
             THEN arena_meetings.games + 1 ELSE 1 END RETURNING games",
            names[0],
            names[1],
            NOW,
            Micros::DAY
        );
        only(self.session.query(count).await?).map(|(games,)| games)
    }

    /// Stores a new game, or a waiting one that has been joined. Its clock starts now.
    pub async fn save(&mut self, game: &GameRow, due_in: Micros) -> Result<Sighting> {
        let values = params![
            game.id,
            game.status,
            game.first_player,
            game.second_player,
            game.first_seat,
            game.second_seat,
            game.invited,
            game.tournament,
            game.is_rated,
            game.seed,
            game.created_at,
            game.version,
            NOW,
            FromNow(due_in.0),
            game.terms,
            game.state,
            game.moves,
        ];
        let save = sql!("INSERT INTO arena_games (")
            .then(GameRow::COLUMNS)
            .then(") VALUES")
            .list(values)
            .then(
                "ON CONFLICT (id) DO UPDATE SET status = excluded.status, \
                 first_player = excluded.first_player, second_player = excluded.second_player, \
                 first_seat = excluded.first_seat, second_seat = excluded.second_seat, \
                 is_rated = excluded.is_rated, version = arena_games.version + 1, \
                 turn_began_at = excluded.turn_began_at, due_at = excluded.due_at \
                 RETURNING turn_began_at AS at,",
            )
            .then(GameRow::COLUMNS);
        if game.status == GameStatus::Playing {
            self.changed.push(game.id.clone());
        }
        only(self.sight_all(save).await?)
    }

    async fn sight(&mut self, statement: Sql) -> Result<Option<Sighting>> {
        Ok(self.sight_all(statement).await?.pop())
    }

    async fn sight_all(&mut self, statement: Sql) -> Result<Vec<Sighting>> {
        let trip = Trip::begin();
        let rows = self.session.query(statement).await?;
        Ok(rows.into_iter().map(|found| Sighting::new(found, trip)).collect())
    }
}

/// One whose time is up is about to be aborted, and its host may have gone.
fn select_waiting(tournament: Option<&str>) -> Sql {
    select_games().with(
        "WHERE status = 'waiting' AND due_at > ? AND coalesce(tournament, '') = ?",
        params![NOW, tournament.unwrap_or_default()],
    )
}
