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
    #[sqlx(rename = "bucket")]
    number: i64,
    #[sqlx(flatten)]
    bucket: Bucket,
}

impl Store {
    pub async fn stats(&self, game: Option<&str>) -> Result<Vec<TimingGroup>> {
        // They are put in order here, since Postgres is slow to sort by so many columns of text.
        let select =
            sql!("SELECT game, operation, size, method, bucket, jobs, total_micros FROM timings")
                .when("WHERE game = ?", game);
        let mut groups: BTreeMap<JobKind, BTreeMap<i64, Bucket>> = BTreeMap::new();
        for BucketRow { kind, number, bucket } in
            self.database.read_many(select, &Visibility::Everything).await?
        {
            groups.entry(kind).or_default().insert(number, bucket);
        }
        let groups = groups.into_iter().map(|(kind, buckets)| TimingGroup {
            kind,
            times: Histogram(buckets.into_values().collect()),
        });
        Ok(groups.collect())
    }
}
