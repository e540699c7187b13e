//! Reading the histograms of solve times.

use std::collections::BTreeMap;

use sqlx_macros::FromRow;

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::sql::sql;
use super::timings::{Bucket, Histogram};
use super::values::KeyText;

/// The jobs that succeeded, of one kind.
#[derive(Debug)]
pub(crate) struct TimingGroup {
    pub kind: JobKind,
    pub times: Histogram,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, FromRow)]
pub(crate) struct JobKind {
    pub game: String,
    pub operation: String,
    pub size: String,
    pub method: KeyText,
}

#[derive(FromRow)]
struct BucketRow {
    #[sqlx(flatten)]
    kind: JobKind,
    #[sqlx(flatten)]
    bucket: Bucket,
}

impl Store {
    pub async fn stats(&self, game: Option<&str>) -> Result<Vec<TimingGroup>> {
        let select = sql!("SELECT game, operation, size, method, jobs, total_micros FROM timings")
            .when("WHERE game = ?", game)
            .then("ORDER BY game, operation, size, method, bucket");
        let mut groups: BTreeMap<JobKind, Vec<Bucket>> = BTreeMap::new();
        for BucketRow { kind, bucket } in
            self.database.read_many(select, &Visibility::Everything).await?
        {
            groups.entry(kind).or_default().push(bucket);
        }
        let group = |(kind, buckets)| TimingGroup { kind, times: Histogram(buckets) };
        Ok(groups.into_iter().map(group).collect())
    }
}
