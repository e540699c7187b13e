//! Reading jobs and batches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::sql::{Sql, params, sql};
use super::{Job, Result, Status, Store};

/// A page ends early once its requests and results pass this size.
const PAGE_BYTES: i64 = 32 << 20;

/// The API key whose jobs may be seen. On an open server there is none, and all may.
#[derive(Clone, Debug, Default)]
pub(crate) struct Viewer(pub Option<String>);

impl Viewer {
    pub fn sees(&self, job: &Job) -> bool {
        self.0.is_none() || self.0 == job.owner
    }
}

impl Sql {
    /// The `|| ''` keeps the planner off the owner's index, where the query has a narrower one.
    pub(super) fn seen_by(self, viewer: &Viewer) -> Self {
        self.when("AND owner || '' = ?", viewer.0.as_deref())
    }
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct JobFilter {
    game: Option<String>,
    #[param(inline)]
    status: Option<Status>,
    instance: Option<String>,
    batch: Option<String>,
    /// The default is 50.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct JobPage {
    /// Newest first.
    jobs: Vec<Job>,
    /// The cursor of the next page, if there is one.
    next: Option<String>,
}

impl JobFilter {
    /// Only the narrowest condition is written so that it can use its index.
    fn apply(&self, mut sql: Sql, viewer: &Viewer) -> Sql {
        let (common, rare) = match self.status.map(Status::name) {
            common @ Some("succeeded") => (common, None),
            rare => (None, rare),
        };
        let conditions = [
            ("AND batch = ?", "AND batch || '' = ?", self.batch.as_deref()),
            ("AND instance = ?", "AND instance || '' = ?", self.instance.as_deref()),
            ("AND status = ?", "AND status || '' = ?", rare),
            ("AND owner = ?", "AND owner || '' = ?", viewer.0.as_deref()),
            ("AND game = ?", "AND game || '' = ?", self.game.as_deref()),
            ("AND status = ?", "AND status || '' = ?", common),
        ];
        for (index, (indexed, plain, value)) in
            conditions.into_iter().filter(|(.., value)| value.is_some()).enumerate()
        {
            sql = sql.when(if index == 0 { indexed } else { plain }, value);
        }
        sql.when("AND id < ?", self.cursor.as_deref())
    }
}

impl Store {
    async fn jobs_where(&self, condition: impl FnOnce(Sql) -> Sql) -> Result<Vec<Job>> {
        let select =
            sql!("SELECT").then(Job::COLUMNS, params![]).then("FROM jobs WHERE true", params![]);
        self.database.read(condition(select)).await?.iter().map(Job::read).collect()
    }

    pub async fn job(&self, id: &str, viewer: &Viewer) -> Result<Option<Job>> {
        Ok(self.jobs_where(|sql| sql.then("AND id = ?", params![id]).seen_by(viewer)).await?.pop())
    }

    /// In the order that they were sent.
    pub async fn batch_jobs(&self, batch: &str) -> Result<Vec<Job>> {
        self.jobs_where(|sql| sql.then("AND batch = ? ORDER BY id", params![batch])).await
    }

    /// Empty if there is no such batch.
    pub async fn batch_counts(
        &self,
        batch: &str,
        viewer: &Viewer,
    ) -> Result<BTreeMap<Status, i64>> {
        let select = sql!(
            "SELECT status || '' AS status, count(*) AS jobs FROM jobs WHERE batch = ?",
            batch
        );
        let rows = self.database.read(select.seen_by(viewer).then("GROUP BY 1", params![])).await?;
        rows.iter().map(|row| Ok((Status::of(row)?, row.get("jobs")?))).collect()
    }

    pub async fn jobs(&self, filter: &JobFilter, limit: u32, viewer: &Viewer) -> Result<JobPage> {
        let newest = |sql, limit: i64| {
            filter.apply(sql, viewer).then("ORDER BY id DESC LIMIT ?", params![limit])
        };
        let sizes = sql!(
            "SELECT CAST(octet_length(request) + coalesce(octet_length(result), 0) AS BIGINT) AS bytes FROM jobs WHERE true"
        );
        let (mut fitting, mut bytes) = (0, 0);
        let sizes = self.database.read(newest(sizes, limit.into())).await?;
        while fitting < sizes.len() && bytes < PAGE_BYTES {
            bytes += sizes[fitting].get::<i64>("bytes")?;
            fitting += 1;
        }
        let fitting = fitting.max(1);
        let mut jobs = self.jobs_where(|sql| newest(sql, fitting as i64 + 1)).await?;
        let next = (jobs.len() > fitting).then(|| jobs[fitting - 1].id.clone());
        jobs.truncate(fitting);
        Ok(JobPage { jobs, next })
    }
}
