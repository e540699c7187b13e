//! Reading a puzzle or position, with its best run.

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::job::Status;
use super::records::ANY_METHOD;
use super::sql::sql;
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

        let select_record = sql!(
            "SELECT result, solve_micros FROM records WHERE instance = ? AND scope = ?",
            id,
            ANY_METHOD
        );
        if let Some(record) = self.database.read_first(select_record).await? {
            return Ok(Some(InstanceRow { best: Some(record), ..instance }));
        }

        let select_job =
            sql!("SELECT status, result, solve_micros FROM jobs WHERE instance = ?", id)
                .within(visibility)
                .then("ORDER BY status = 'succeeded' DESC, operation = 'solve' DESC, solve_micros")
                .then("LIMIT 1");
        Ok(match self.database.read_first(select_job).await? {
            Some((Status::Succeeded, Some(result), Some(solve_time))) => {
                Some(InstanceRow { best: Some(BestResult { result, solve_time }), ..instance })
            }
            Some(_) => Some(instance),
            None => None,
        })
    }
}
