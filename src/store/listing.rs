//! Reading jobs and batches.

use std::collections::BTreeMap;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::job::{JobRow, JobSpec, Status};
use super::sql::{Sql, params, sql};

/// A page ends early once its requests and results pass this size.
const PAGE_BYTES: i64 = 32 << 20;

#[derive(Debug)]
pub(crate) struct JobFilter {
    pub game: Option<String>,
    pub status: Option<Status>,
    pub instance: Option<String>,
    pub batch: Option<String>,
    /// Only jobs older than the one with this id.
    pub before: Option<String>,
    pub limit: u32,
}

pub(crate) struct JobPage {
    /// Newest first.
    pub jobs: Vec<JobRow>,
    /// The filter's `before` for the next page, if there is one.
    pub next: Option<String>,
}

impl JobFilter {
    /// Only the narrowest condition is written so that it can use its index.
    fn newest(&self, limit: usize, visibility: &Visibility) -> Sql {
        let status = self.status.map(<&str>::from);
        // Nearly every job succeeds, so that status narrows less than anything else.
        let is_common = self.status == Some(Status::Succeeded);
        let narrowest_first = [
            ("batch", self.batch.as_deref()),
            ("instance", self.instance.as_deref()),
            ("status", status.filter(|_| !is_common)),
            ("owner", visibility.only_owner()),
            ("game", self.game.as_deref()),
            ("status", status.filter(|_| is_common)),
        ];
        let mut clauses = sql!("WHERE true");
        let mut comparison = "= ?";
        for (column, value) in narrowest_first {
            if let Some(value) = value {
                clauses = clauses.then("AND").then(column).with(comparison, params![value]);
                comparison = "|| '' = ?";
            }
        }
        clauses
            .when("AND id < ?", self.before.as_ref())
            .with("ORDER BY id DESC LIMIT ?", params![limit as i64])
    }
}

fn select_jobs() -> Sql {
    sql!("SELECT").then(JobSpec::COLUMNS).then(",").then(JobRow::STATE_COLUMNS).then("FROM jobs")
}

impl Store {
    pub async fn job(&self, id: &str, visibility: &Visibility) -> Result<Option<JobRow>> {
        let select = select_jobs().with("WHERE id = ?", params![id]).within(visibility);
        self.database.read_first(select).await
    }

    /// In the order that they were sent.
    pub async fn batch_jobs(&self, batch: &str) -> Result<Vec<JobRow>> {
        self.database.read(select_jobs().with("WHERE batch = ? ORDER BY id", params![batch])).await
    }

    /// Empty if there is no such batch.
    pub async fn batch_counts(
        &self,
        batch: &str,
        visibility: &Visibility,
    ) -> Result<BTreeMap<Status, i64>> {
        let select = sql!("SELECT status || '', count(*) FROM jobs WHERE batch = ?", batch)
            .within(visibility)
            .then("GROUP BY 1");
        Ok(self.database.read::<(Status, i64)>(select).await?.into_iter().collect())
    }

    pub async fn jobs(&self, filter: &JobFilter, visibility: &Visibility) -> Result<JobPage> {
        let length = self.page_length(filter, visibility).await?;
        // One more than the page, to learn whether there is another page.
        let select = select_jobs().append(filter.newest(length + 1, visibility));
        let mut jobs: Vec<JobRow> = self.database.read(select).await?;
        let next = (jobs.len() > length).then(|| jobs[length - 1].spec.id.clone());
        jobs.truncate(length);
        Ok(JobPage { jobs, next })
    }

    /// At least 1. It reads only sizes, since a thousand large jobs would not fit in memory.
    async fn page_length(&self, filter: &JobFilter, visibility: &Visibility) -> Result<usize> {
        let select = sql!(
            "SELECT CAST(octet_length(request) + coalesce(octet_length(result), 0) AS BIGINT) \
             FROM jobs"
        );
        let select = select.append(filter.newest(filter.limit as usize, visibility));
        let mut length = 0;
        let mut total = 0;
        for (bytes,) in self.database.read::<(i64,)>(select).await? {
            if total >= PAGE_BYTES {
                break;
            }
            total += bytes;
            length += 1;
        }
        Ok(length.max(1))
    }
}
