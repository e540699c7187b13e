//! Reading jobs and batches.

use std::collections::BTreeMap;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::job::{JobRow, JobSpec, Status};
use super::long_reads::MOST_SMALL_BYTES;
use super::sql::{Param, Sql, ToParam, params, sql};

/// A page ends before its requests and results pass this size, though it has at least one job.
const PAGE_BYTES: i64 = 4 << 20;
const BATCH_BYTES: i64 = 16 << 20;
/// A job's size, which both databases know without reading its text.
const BYTES: &str = "CAST(octet_length(request) + coalesce(octet_length(result), 0) \
    + coalesce(octet_length(progress), 0) AS BIGINT)";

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

#[derive(Default)]
pub(crate) struct JobPage {
    /// Newest first.
    pub jobs: Vec<JobRow>,
    /// The filter's `before` for the next page, if there is one.
    pub next: Option<String>,
}

impl JobFilter {
    fn newest(&self, limit: usize, visibility: &Visibility) -> Sql {
        let status = self.status.map(<&str>::from);
        // Nearly every job succeeds, so that status narrows less than anything else.
        let is_common = self.status == Some(Status::Succeeded);
        let columns = [
            ("batch", self.batch.as_deref()),
            ("instance", self.instance.as_deref()),
            ("status", status.filter(|_| !is_common)),
            ("owner", visibility.only_owner()),
            ("game", self.game.as_deref()),
            ("status", status.filter(|_| is_common)),
        ];
        Sql::default()
            .narrowest_first(columns)
            .when("AND id < ?", self.before.as_ref())
            .with("ORDER BY id DESC LIMIT ?", params![limit as i64])
    }
}

fn select_jobs() -> Sql {
    sql!("SELECT").then(JobSpec::COLUMNS).then(",").then(JobRow::STATE_COLUMNS).then("FROM jobs")
}

fn select_bytes() -> Sql {
    sql!("SELECT").then(BYTES).then("FROM jobs")
}

impl Store {
    pub async fn job(&self, id: &str, visibility: &Visibility) -> Result<Option<JobRow>> {
        let by_id = |select: Sql| select.with("WHERE id = ?", params![id]).within(visibility);
        // Nearly every job is small, and then this is the only read.
        let if_small =
            by_id(select_jobs()).then("AND").then(BYTES).with("<= ?", params![MOST_SMALL_BYTES]);
        if let Some(job) = self.database.read_first(if_small).await? {
            return Ok(Some(job));
        }
        let Some((bytes,)) = self.database.read_first(by_id(select_bytes())).await? else {
            return Ok(None);
        };
        Ok(self.database.read_sized(by_id(select_jobs()), visibility, bytes).await?.pop())
    }

    /// In the order that they were sent. If their results are too large for one reply, the jobs are
    /// given as they were when they were accepted.
    pub async fn batch_jobs(&self, batch: &str, visibility: &Visibility) -> Result<Vec<JobRow>> {
        let in_batch = |select: Sql| {
            select.with("WHERE batch = ?", params![batch]).within(visibility).then("ORDER BY id")
        };
        let sizes: Vec<(i64,)> =
            self.database.read_many(in_batch(select_bytes()), visibility).await?;
        let bytes = sizes.iter().map(|(bytes,)| bytes).sum();
        if bytes <= BATCH_BYTES {
            return self.database.read_sized(in_batch(select_jobs()), visibility, bytes).await;
        }
        let select_specs = sql!("SELECT").then(JobSpec::COLUMNS).then("FROM jobs");
        let specs = self.database.read_sized(in_batch(select_specs), visibility, bytes).await?;
        Ok(specs.into_iter().map(JobRow::queued).collect())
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
        Ok(self
            .database
            .read_many::<(Status, i64)>(select, visibility)
            .await?
            .into_iter()
            .collect())
    }

    pub async fn jobs(&self, filter: &JobFilter, visibility: &Visibility) -> Result<JobPage> {
        // Only the sizes at first, since a thousand large jobs would not fit in memory. There is
        // one more than the limit, to learn whether there is another page.
        let limit = filter.limit as usize;
        let select = sql!("SELECT id,").then(BYTES).then("FROM jobs");
        let select = select.append(filter.newest(limit + 1, visibility));
        let sizes: Vec<(String, i64)> = self.database.read_many(select, visibility).await?;
        let mut length = 0;
        let mut total = 0;
        for (_, bytes) in sizes.iter().take(limit) {
            if length > 0 && total + bytes > PAGE_BYTES {
                break;
            }
            total += bytes;
            length += 1;
        }

        let (page, rest) = sizes.split_at(length);
        let Some((last, _)) = page.last() else { return Ok(JobPage::default()) };

        // By their ids, since newer jobs may have come meanwhile.
        let mut ids: Vec<Param> = page.iter().map(|(id, _)| id.to_param()).collect();
        // Padded, so that a few prepared statements serve every length.
        ids.resize(length.next_power_of_two(), String::NULL);
        let select = select_jobs()
            .then("WHERE id IN")
            .list(ids)
            .when("AND status || '' = ?", filter.status)
            .then("ORDER BY id DESC");
        let jobs = self.database.read_sized(select, visibility, total).await?;
        Ok(JobPage { jobs, next: (!rest.is_empty()).then(|| last.clone()) })
    }
}
