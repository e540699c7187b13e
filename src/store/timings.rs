//! Solve times as histograms with logarithmic buckets, whose size does not grow with the jobs.

use std::collections::BTreeMap;

use sqlx_macros::FromRow;

use super::error::Result;
use super::lifecycle::Run;
use super::session::Session;
use super::sql::{Insert, params};
use super::values::Micros;

/// Stored buckets depend on this. A bucket's mean is within 2% of every time in it.
const BUCKET_RATIO: f64 = 1.02;

const UPSERT_BUCKETS: Insert = Insert {
    head: "INSERT INTO timings (game, operation, size, method, bucket, jobs, total_micros)",
    on_conflict: "ON CONFLICT (game, operation, size, method, bucket) DO UPDATE \
                  SET jobs = timings.jobs + excluded.jobs, \
                  total_micros = timings.total_micros + excluded.total_micros",
};

#[derive(Clone, Copy, Debug, Default, FromRow)]
pub(super) struct Bucket {
    jobs: i64,
    total_micros: i64,
}

/// Buckets in rising order of time. There is at least one, and none is empty.
#[derive(Debug)]
pub(crate) struct Histogram(pub(super) Vec<Bucket>);

impl Histogram {
    pub fn count(&self) -> i64 {
        self.0.iter().map(|bucket| bucket.jobs).sum()
    }

    pub fn mean(&self) -> Micros {
        let total: i64 = self.0.iter().map(|bucket| bucket.total_micros).sum();
        Micros((total + self.count() / 2) / self.count())
    }

    /// By the nearest-rank method.
    pub fn percentile(&self, percent: i64) -> Micros {
        let count = self.count();
        let mut passed = 0;
        for bucket in &self.0 {
            passed += bucket.jobs;
            if 100 * passed >= percent * count {
                return Micros(bucket.total_micros / bucket.jobs);
            }
        }
        Micros::default()
    }
}

fn bucket_of(time: Micros) -> i64 {
    (time.0.max(1) as f64).log(BUCKET_RATIO) as i64
}

pub(super) async fn enter(session: &mut Session, succeeded: &[Run<'_>]) -> Result<()> {
    // Sorted by key, which is the order in which rows must be locked.
    let mut buckets: BTreeMap<_, Bucket> = BTreeMap::new();
    for run in succeeded {
        let job = run.spec;
        let key = (&job.game, &job.operation, &job.size, run.method(), bucket_of(run.solve_time()));
        let bucket = buckets.entry(key).or_default();
        bucket.jobs += 1;
        bucket.total_micros += run.solve_time().0;
    }
    let mut rows = Vec::new();
    for ((game, operation, size, method, index), bucket) in buckets {
        rows.push(params![game, operation, size, method, index, bucket.jobs, bucket.total_micros]);
    }
    session.insert(&UPSERT_BUCKETS, rows).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_within_two_percent() {
        let times: Vec<i64> = (1..=1000).map(|n| n * n).collect();
        let buckets = times
            .chunk_by(|a, b| bucket_of(Micros(*a)) == bucket_of(Micros(*b)))
            .map(|times| Bucket { jobs: times.len() as i64, total_micros: times.iter().sum() });
        let histogram = Histogram(buckets.collect());
        for percent in 1..=100 {
            let exact = times[percent as usize * 10 - 1];
            assert!((histogram.percentile(percent).0 - exact).abs() * 50 <= exact, "{percent}");
        }
    }
}
