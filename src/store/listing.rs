//! Reading jobs and batches.

use std::collections::BTreeMap;

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::delivery::Delivery;
use super::error::Result;
use super::handle::Store;
use super::job::{JobRow, JobSpec, Status};
use super::long_reads::MOST_SMALL_BYTES;
use super::sql::{Param, Sql, ToParam, params, sql};
use super::values::Flag;

/// A page ends before its requests and results pass this size, though it has at least one job.
const PAGE_BYTES: i64 = 4 << 20;
const BATCH_BYTES: i64 = 16 << 20;
/// A job's size, which both databases know without reading its text.
const BYTES: &str = "CAST(octet_length(request) + coalesce(octet_length(result), 0) \
    + coalesce(octet_length(progress), 0) AS BIGINT)";
const BRIEF_BYTES: &str = "CAST(coalesce(octet_length(progress), 0) AS BIGINT)";
/// What the index on labels holds of each.
const LABEL_START: &str = "substr(label, 1, 100)";

#[derive(Debug, Default)]
pub(crate) struct JobFilter {
    pub game: Option<String>,
    pub operation: Option<String>,
    pub status: Option<Status>,
    pub instance: Option<String>,
    pub batch: Option<String>,
    pub label: Option<String>,
    pub submitter: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Paging {
    pub order: JobOrder,
    pub detail: Detail,
    /// The page starts after the job with this id.
    pub after: Option<String>,
    pub limit: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum JobOrder {
    NewestFirst,
    OldestFirst,
}

/// How much of a job is read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Detail {
    Whole,
    /// Its request is read as `{}`, and its result as none.
    Brief,
}

#[derive(Default)]
pub(crate) struct JobPage {
    pub jobs: Vec<JobRow>,
    /// The `after` of the next page, if there is one.
    pub next: Option<String>,
}

impl JobFilter {
    fn condition(&self, visibility: &Visibility) -> Sql {
        let status = self.status.map(<&str>::from);
        // Nearly every job succeeds, so that status narrows less than anything else.
        let is_common = self.status == Some(Status::Succeeded);
        let label_start: Option<String> =
            self.label.as_ref().map(|label| label.chars().take(100).collect());
        let columns = [
            ("batch", self.batch.as_deref()),
            ("instance", self.instance.as_deref()),
            (LABEL_START, label_start.as_deref()),
            ("status", status.filter(|_| !is_common)),
            ("owner", visibility.only_owner()),
            ("submitter", self.submitter.as_deref()),
            ("operation", self.operation.as_deref()),
            ("game", self.game.as_deref()),
            ("status", status.filter(|_| is_common)),
        ];
        Sql::default().narrowest_first(columns).when("AND label = ?", self.label.as_ref())
    }
}

impl JobOrder {
    fn clause(self) -> &'static str {
        match self {
            Self::NewestFirst => "ORDER BY id DESC",
            Self::OldestFirst => "ORDER BY id",
        }
    }

    fn after(self) -> &'static str {
        match self {
            Self::NewestFirst => "AND id < ?",
            Self::OldestFirst => "AND id > ?",
        }
    }
}

impl Detail {
    fn bytes(self) -> &'static str {
        match self {
            Self::Whole => BYTES,
            Self::Brief => BRIEF_BYTES,
        }
    }
}

fn select_jobs(detail: Detail) -> Sql {
    let (spec, result) = match detail {
        Detail::Whole => (JobSpec::COLUMNS, "result"),
        Detail::Brief => (JobSpec::COLUMNS_WITHOUT_REQUEST, "CAST(NULL AS TEXT) AS result"),
    };
    let select = sql!("SELECT").then(spec).then(",").then(result).then(",");
    let select = select.then(JobRow::STATE_COLUMNS).then(",").then(Delivery::COLUMNS);
    select.then("FROM jobs LEFT JOIN deliveries ON target = id")
}

fn select_job_unless_larger(id: &str, bytes: i64) -> Sql {
    let by_id = select_jobs(Detail::Whole).with("WHERE id = ? AND", params![id]);
    by_id.then(BYTES).with("<= ?", params![bytes])
}

fn select_bytes() -> Sql {
    sql!("SELECT").then(BYTES).then("FROM jobs")
}

/// A job as it was when it was accepted.
#[derive(FromRow)]
struct Accepted {
    #[sqlx(flatten)]
    spec: JobSpec,
    has_webhook: Flag,
}

impl Accepted {
    fn into_row(self) -> JobRow {
        JobRow { delivery: Delivery::accepted(self.has_webhook.0), ..JobRow::queued(self.spec) }
    }
}

impl Store {
    pub async fn job(&self, id: &str, visibility: &Visibility) -> Result<Option<JobRow>> {
        let by_id = |select: Sql| select.with("WHERE id = ?", params![id]).within(visibility);
        // Nearly every job is small, and then this is the only read.
        let if_small = select_job_unless_larger(id, MOST_SMALL_BYTES).within(visibility);
        if let Some(job) = self.database.read_first(if_small).await? {
            return Ok(Some(job));
        }
        let Some((bytes,)) = self.database.read_first(by_id(select_bytes())).await? else {
            return Ok(None);
        };
        let select = by_id(select_jobs(Detail::Whole));
        Ok(self.database.read_sized(select, visibility, bytes).await?.pop())
    }

    /// Anyone's job: whole if its request and result take up to so many `bytes`, or else in brief.
    pub async fn job_within(&self, id: &str, bytes: usize) -> Result<Option<(JobRow, Detail)>> {
        let if_small = select_job_unless_larger(id, bytes as i64);
        if let Some(job) = self.database.read_first(if_small).await? {
            return Ok(Some((job, Detail::Whole)));
        }
        let in_brief = select_jobs(Detail::Brief).with("WHERE id = ?", params![id]);
        Ok(self.database.read_first(in_brief).await?.map(|job| (job, Detail::Brief)))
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
            let select = in_batch(select_jobs(Detail::Whole));
            return self.database.read_sized(select, visibility, bytes).await;
        }
        let select_specs = sql!("SELECT").then(JobSpec::COLUMNS).then(
            ", (SELECT count(*) FROM deliveries WHERE target = jobs.id) AS has_webhook FROM jobs",
        );
        let accepted = self.database.read_sized(in_batch(select_specs), visibility, bytes).await?;
        Ok(accepted.into_iter().map(Accepted::into_row).collect())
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

    pub async fn jobs(
        &self,
        filter: &JobFilter,
        paging: &Paging,
        visibility: &Visibility,
    ) -> Result<JobPage> {
        // Only the sizes at first, since a thousand large jobs would not fit in memory. There is
        // one more than the limit, to learn whether there is another page.
        let Paging { order, detail, after, limit } = paging;
        let limit = *limit as usize;
        let select = sql!("SELECT id,").then(detail.bytes()).then("FROM jobs");
        let select = select
            .append(filter.condition(visibility))
            .when(order.after(), after.as_ref())
            .then(order.clause())
            .with("LIMIT ?", params![limit as i64 + 1]);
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
        let select = select_jobs(*detail)
            .then("WHERE id IN")
            .list(ids)
            .when("AND status || '' = ?", filter.status)
            .then(order.clause());
        let jobs = self.database.read_sized(select, visibility, total).await?;
        Ok(JobPage { jobs, next: (!rest.is_empty()).then(|| last.clone()) })
    }
}
