//! Timed challenges and the players' ranking, on the database's clock.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::sql::{Param, Row, params, sql};
use super::{Json, Micros, Result, Store, Time, Viewer, new_id};

const LIFETIME_MICROS: i64 = 24 * 3600 * 1_000_000;
/// Over all the divisions that a filter leaves.
const MOST_ENTRIES: i64 = 5000;

/// Those who are ranked against each other.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Division {
    pub game: String,
    pub size: String,
    pub difficulty: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Challenge {
    pub id: String,
    #[serde(flatten)]
    pub division: Division,
    submitter: Option<String>,
    /// Shaped as in the game's `solve`.
    #[schema(value_type = Object)]
    pub puzzle: Json,
    /// When the clock started.
    created_at: Time,
    pub expires_at: Time,
    #[serde(skip)]
    pub expired: bool,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct PlayerFilter {
    game: Option<String>,
    /// Such as `10x10`, height first.
    size: Option<String>,
    difficulty: Option<String>,
    /// Players for each game, size and difficulty. The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct PlayerEntry {
    rank: i64,
    submitter: Option<String>,
    #[serde(flatten)]
    division: Division,
    elapsed_ms: Micros,
}

/// Columns that are part of a key hold `''` for none.
fn optional(row: &Row, column: &str) -> Result<Option<String>> {
    Ok(Some(row.get::<String>(column)?).filter(|text| !text.is_empty()))
}

impl Division {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            game: row.get("game")?,
            size: row.get("size")?,
            difficulty: optional(row, "difficulty")?,
        })
    }

    fn with_player(&self, submitter: Option<&str>) -> Vec<Param> {
        params![
            &self.game,
            &self.size,
            self.difficulty.as_deref().unwrap_or_default(),
            submitter.unwrap_or_default()
        ]
    }
}

impl Challenge {
    const COLUMNS: &str =
        "id, game, size, difficulty, submitter, puzzle, created_at, expires_at, NOW AS read_at";

    fn read(row: &Row) -> Result<Self> {
        let expires_at = Time(row.get("expires_at")?);
        Ok(Self {
            id: row.get("id")?,
            division: Division::read(row)?,
            submitter: optional(row, "submitter")?,
            puzzle: Json::read(row.get("puzzle")?)?,
            created_at: Time(row.get("created_at")?),
            expires_at,
            expired: expires_at < Time(row.get("read_at")?),
        })
    }
}

impl Store {
    /// Starts the clock.
    pub async fn create_challenge(
        &self,
        division: &Division,
        puzzle: &Json,
        submitter: Option<&str>,
        owner: &Viewer,
    ) -> Result<Challenge> {
        let insert = sql!("INSERT INTO challenges (game, size, difficulty, submitter, id, owner, puzzle, created_at, expires_at)")
            .then("VALUES (?, ?, ?, ?,", division.with_player(submitter))
            .then("?, ?, ?, NOW, NOW + ?) RETURNING", params![&new_id(), &owner.0, puzzle.get(), LIFETIME_MICROS])
            .then(Challenge::COLUMNS, params![]);
        Challenge::read(&self.database.write(insert).await?[0])
    }

    pub async fn challenge(&self, id: &str, viewer: &Viewer) -> Result<Option<Challenge>> {
        let select = sql!("SELECT")
            .then(Challenge::COLUMNS, params![])
            .then("FROM challenges WHERE id = ?", params![id]);
        self.database.read(select.seen_by(viewer)).await?.first().map(Challenge::read).transpose()
    }

    /// Stops the clock, unless it has been stopped. Gives the time, and its rank among the other
    /// players' best.
    pub async fn solve_challenge(&self, challenge: &Challenge) -> Result<(Micros, i64)> {
        let player = || challenge.division.with_player(challenge.submitter.as_deref());
        let mut session = self.database.begin().await?;
        let stop = sql!(
            "UPDATE challenges SET elapsed_micros = coalesce(elapsed_micros, \
             CASE WHEN NOW > created_at THEN NOW - created_at ELSE 1 END) WHERE id = ? RETURNING elapsed_micros",
            &challenge.id
        );
        let stopped = session.run(stop).await?;
        let elapsed: i64 = stopped
            .first()
            .ok_or_else(|| super::Error::new("the challenge is gone"))?
            .get("elapsed_micros")?;
        let enter = sql!("INSERT INTO players (elapsed_micros, game, size, difficulty, submitter) VALUES (?,", elapsed).then(
            "?, ?, ?, ?) ON CONFLICT (game, size, difficulty, submitter) DO UPDATE \
             SET elapsed_micros = excluded.elapsed_micros WHERE excluded.elapsed_micros < players.elapsed_micros",
            player(),
        );
        session.run(enter).await?;
        let rank =
            sql!("SELECT count(*) + 1 AS place FROM players WHERE elapsed_micros < ?", elapsed)
                .then("AND game = ? AND size = ? AND difficulty = ? AND submitter <> ?", player());
        let rank = session.run(rank).await?[0].get("place")?;
        session.commit().await?;
        Ok((Micros(elapsed), rank))
    }

    pub async fn players(&self, filter: &PlayerFilter, limit: u32) -> Result<Vec<PlayerEntry>> {
        let select = sql!(
            "SELECT * FROM (SELECT game, size, difficulty, submitter, elapsed_micros, \
             rank() OVER (PARTITION BY game, size, difficulty ORDER BY elapsed_micros) AS place FROM players WHERE true"
        )
        .when("AND game = ?", filter.game.as_deref())
        .when("AND size = ?", filter.size.as_deref())
        .when("AND difficulty = ?", filter.difficulty.as_deref())
        .then(") AS ranked WHERE place <= ? ORDER BY game, size, difficulty, place LIMIT ?", params![i64::from(limit), MOST_ENTRIES]);
        let read = |row: &Row| {
            Ok(PlayerEntry {
                rank: row.get("place")?,
                submitter: optional(row, "submitter")?,
                division: Division::read(row)?,
                elapsed_ms: Micros(row.get("elapsed_micros")?),
            })
        };
        self.database.read(select).await?.iter().map(read).collect()
    }
}
