//! Reading a puzzle or position, with its best run.

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::records::ANY_METHOD;
use super::sql::{Sql, sql};
use super::values::{Json, Micros};

#[derive(Debug, FromRow)]
pub(crate) struct InstanceRow {
    pub id: String,
    pub game: String,
    pub size: String,
    pub puzzle: Json,
    /// The jobs that were submitted for it.
    pub runs: i64,
    /// The fastest ranked run, or else the fastest visible job that succeeded.
    #[sqlx(skip)]
    pub best: Option<BestResult>,
}

#[derive(Debug, FromRow)]
pub(crate) struct BestResult {
    pub result: Json,
    #[sqlx(rename = "solve_micros")]
    pub solve_time: Micros,
}

impl Store {
    /// `None` also if it is not ranked, and none of its jobs is visible.
    pub async fn instance(&self, id: &str, visibility: &Visibility) -> Result<Option<InstanceRow>> {
        let select = sql!("SELECT id, game, size, puzzle, runs FROM instances WHERE id = ?", id);
        let Some(instance) = self.database.read_first::<InstanceRow>(select).await? else {
            return Ok(None);
        };

        let record = sql!("FROM records WHERE instance = ? AND scope = ?", id, ANY_METHOD);
        if let Some(best) = self.best_result(record, visibility).await? {
            return Ok(Some(InstanceRow { best: Some(best), ..instance }));
        }

        let select_job = sql!("SELECT id FROM jobs WHERE instance = ?", id)
            .within(visibility)
            .then("ORDER BY status = 'succeeded' DESC, operation = 'solve' DESC, solve_micros")
            .then("LIMIT 1");
        let Some((job,)) =
            self.database.read_many::<(String,)>(select_job, visibility).await?.pop()
        else {
            return Ok(None);
        };
        let if_succeeded = sql!("FROM jobs WHERE id = ? AND status = 'succeeded'", job);
        Ok(Some(InstanceRow {
            best: self.best_result(if_succeeded, visibility).await?,
            ..instance
        }))
    }

    /// `source` is the `FROM` and `WHERE` of at most one row.
    async fn best_result(&self, source: Sql, reader: &Visibility) -> Result<Option<BestResult>> {
        let select_bytes =
            sql!("SELECT CAST(octet_length(result) AS BIGINT)").append(source.clone());
        let Some((bytes,)) = self.database.read_first(select_bytes).await? else { return Ok(None) };
        let select = sql!("SELECT result, solve_micros").append(source);
        Ok(self.database.read_sized(select, reader, bytes).await?.pop())
    }
}
