//! Timed challenges and the players' ranking, on the database's clock.

use std::ops::RangeInclusive;
use std::time::Instant;

use sqlx_macros::FromRow;

use super::access::{Owner, Visibility};
use super::arrival::{Arrived, Timed};
use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::session::only;
use super::sql::{FromNow, NOW, Param, params, sql};
use super::values::{Json, KeyText, Micros, Time, new_id};

const LIFETIME: Micros = Micros::DAY;
/// Over all the divisions that a filter leaves.
const MOST_ENTRIES: i64 = 5000;

/// Those who are ranked against each other.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct Division {
    pub game: String,
    pub size: String,
    pub difficulty: KeyText,
}

pub(crate) struct NewChallenge {
    pub division: Division,
    pub submitter: KeyText,
    pub owner: Owner,
    pub puzzle: Json,
}

#[derive(Debug, FromRow)]
pub(crate) struct ChallengeRow {
    pub id: String,
    #[sqlx(flatten)]
    pub division: Division,
    pub submitter: KeyText,
    pub puzzle: Json,
    pub created_at: Time,
    pub expires_at: Time,
    /// The time to the first valid answer, once there is one.
    #[sqlx(rename = "elapsed_micros")]
    pub elapsed: Option<Micros>,
}

impl Timed for ChallengeRow {
    fn period(&self) -> RangeInclusive<Time> {
        self.created_at..=self.expires_at
    }
}

/// How a solved challenge compares.
pub(crate) struct Standing {
    /// The time to the first valid answer.
    pub elapsed: Micros,
    /// The player's best time in the division, which may be an earlier one.
    pub best: Micros,
    /// The player's place with that time.
    pub rank: i64,
}

#[derive(Debug)]
pub(crate) struct PlayerFilter {
    pub game: Option<String>,
    pub size: Option<String>,
    pub difficulty: Option<String>,
    /// Players for each division.
    pub limit: u32,
}

/// A player's best time in a division.
#[derive(Debug, FromRow)]
pub(crate) struct PlayerRow {
    #[sqlx(rename = "place")]
    pub rank: i64,
    pub submitter: KeyText,
    #[sqlx(flatten)]
    pub division: Division,
    #[sqlx(rename = "elapsed_micros")]
    pub elapsed: Micros,
}

/// The values of `game`, `size`, `difficulty` and `submitter`, which are the key of `players`.
fn player_key(division: &Division, submitter: &KeyText) -> Vec<Param> {
    params![division.game, division.size, division.difficulty, submitter]
}

impl ChallengeRow {
    const COLUMNS: &str =
        "id, game, size, difficulty, submitter, puzzle, created_at, expires_at, elapsed_micros";
}

impl Store {
    /// Starts the clock.
    pub async fn create_challenge(&self, new: &NewChallenge) -> Result<ChallengeRow> {
        let mut values = player_key(&new.division, &new.submitter);
        values.extend(params![new_id(), new.owner, new.puzzle, NOW, FromNow(LIFETIME.0)]);
        let insert = sql!("INSERT INTO challenges (game, size, difficulty, submitter,")
            .then("id, owner, puzzle, created_at, expires_at) VALUES")
            .list(values)
            .then("RETURNING")
            .then(ChallengeRow::COLUMNS);
        only(self.database.write(insert).await?)
    }

    pub async fn challenge(
        &self,
        id: &str,
        visibility: &Visibility,
        arrived: Instant,
    ) -> Result<Option<Arrived<ChallengeRow>>> {
        let select = sql!(ChallengeRow::COLUMNS)
            .with("FROM challenges WHERE id = ?", params![id])
            .within(visibility);
        self.database.read_on_arrival(select, arrived).await
    }

    /// Stops the clock, unless an earlier answer has, and enters the time.
    pub async fn solve_challenge(&self, answered: &Arrived<ChallengeRow>) -> Result<Standing> {
        retrying(|| self.stop_clock_and_rank(answered)).await
    }

    async fn stop_clock_and_rank(&self, answered: &Arrived<ChallengeRow>) -> Result<Standing> {
        let challenge = &answered.row;
        let player = player_key(&challenge.division, &challenge.submitter);
        let elapsed = answered.elapsed();
        let mut session = self.database.begin().await?;

        // Of two answers that race, the one that arrived first may be judged second.
        let stop_clock = sql!(
            "UPDATE challenges SET elapsed_micros = \
             CASE WHEN elapsed_micros < ? THEN elapsed_micros ELSE ? END \
             WHERE id = ? RETURNING elapsed_micros",
            elapsed,
            elapsed,
            challenge.id
        );
        let (elapsed,): (Micros,) = only(session.query(stop_clock).await?)?;

        let enter_if_best = sql!(
            "INSERT INTO players (game, size, difficulty, submitter, elapsed_micros) VALUES"
        )
        .list([player.clone(), params![elapsed]].concat())
        .then("ON CONFLICT (game, size, difficulty, submitter) DO UPDATE")
        .then("SET elapsed_micros = CASE WHEN excluded.elapsed_micros < players.elapsed_micros")
        .then("THEN excluded.elapsed_micros ELSE players.elapsed_micros END")
        .then("RETURNING elapsed_micros");
        let (best,): (Micros,) = only(session.query(enter_if_best).await?)?;

        let select_rank = sql!("SELECT count(*) + 1 FROM players WHERE elapsed_micros < ?", best)
            .with("AND game = ? AND size = ? AND difficulty = ? AND submitter <> ?", player);
        let (rank,) = only(session.query(select_rank).await?)?;

        session.commit().await?;
        Ok(Standing { elapsed, best, rank })
    }

    pub async fn players(&self, filter: &PlayerFilter) -> Result<Vec<PlayerRow>> {
        let ranked = sql!(
            "SELECT game, size, difficulty, submitter, elapsed_micros, rank() OVER \
             (PARTITION BY game, size, difficulty ORDER BY elapsed_micros) AS place \
             FROM players WHERE true"
        )
        .when("AND game = ?", filter.game.as_ref())
        .when("AND size = ?", filter.size.as_ref())
        .when("AND difficulty = ?", filter.difficulty.as_ref());
        let select = sql!("SELECT * FROM (").append(ranked).with(
            ") AS ranked WHERE place <= ? ORDER BY game, size, difficulty, place LIMIT ?",
            params![i64::from(filter.limit), MOST_ENTRIES],
        );
        self.database.read_many(select, &Visibility::Everything).await
    }
}
