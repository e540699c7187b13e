//! Solve times as histograms, whose size does not grow with the number of jobs.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::database::Session;
use super::sql::{Insert, params, sql};
use super::{Job, Micros, Result, Store};

/// Stored buckets depend on this. A bucket's mean is within 2% of every time in it.
const BUCKET_RATIO: f64 = 1.02;

/// The jobs that succeeded, of one kind.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct StatsGroup {
    game: String,
    operation: String,
    size: String,
    method: Option<String>,
    count: i64,
    mean_ms: Micros,
    min_ms: Micros,
    p25_ms: Micros,
    p50_ms: Micros,
    p75_ms: Micros,
    p95_ms: Micros,
    p99_ms: Micros,
    max_ms: Micros,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    jobs: i64,
    total_micros: i64,
}

fn bucket_of(time: Micros) -> i64 {
    (time.0.max(1) as f64).log(BUCKET_RATIO) as i64
}

/// By nearest rank. `buckets` are in order, and not empty.
fn percentile(buckets: &[Bucket], percent: i64) -> Micros {
    let (jobs, mut passed) = (buckets.iter().map(|bucket| bucket.jobs).sum::<i64>(), 0);
    let reaches = |bucket: &&Bucket| {
        passed += bucket.jobs;
        100 * passed >= percent * jobs
    };
    Micros(buckets.iter().find(reaches).map_or(0, |bucket| bucket.total_micros / bucket.jobs))
}

pub(super) async fn record(session: &mut Session, jobs: &[&Job]) -> Result<()> {
    const UPSERT: Insert = Insert {
        head: "INSERT INTO timings (game, operation, size, method, bucket, jobs, total_micros) VALUES",
        row: "(?, ?, ?, ?, ?, ?, ?)",
        tail: "ON CONFLICT (game, operation, size, method, bucket) DO UPDATE \
               SET jobs = timings.jobs + excluded.jobs, total_micros = timings.total_micros + excluded.total_micros",
    };
    let mut buckets: BTreeMap<_, Bucket> = BTreeMap::new();
    for job in jobs {
        let time = job.timing.solve_ms.unwrap_or_default();
        let key =
            (&job.game, &job.operation, &job.size, job.method.unwrap_or_default(), bucket_of(time));
        let bucket = buckets.entry(key).or_default();
        *bucket = Bucket { jobs: bucket.jobs + 1, total_micros: bucket.total_micros + time.0 };
    }
    let mut rows = Vec::new();
    for ((game, operation, size, method, index), bucket) in buckets {
        rows.push(params![game, operation, size, method, index, bucket.jobs, bucket.total_micros]);
    }
    session.insert(&UPSERT, rows).await
}

impl Store {
    pub async fn stats(&self, game: Option<&str>) -> Result<Vec<StatsGroup>> {
        let select = sql!("SELECT game, operation, size, method, jobs, total_micros FROM timings")
            .when("WHERE game = ?", game);
        let mut groups: BTreeMap<[String; 4], Vec<Bucket>> = BTreeMap::new();
        for row in self
            .database
            .read(select.then("ORDER BY game, operation, size, method, bucket", params![]))
            .await?
        {
            let key =
                [row.get("game")?, row.get("operation")?, row.get("size")?, row.get("method")?];
            groups
                .entry(key)
                .or_default()
                .push(Bucket { jobs: row.get("jobs")?, total_micros: row.get("total_micros")? });
        }
        Ok(groups.into_iter().map(|(key, buckets)| summarise(key, &buckets)).collect())
    }
}

fn summarise([game, operation, size, method]: [String; 4], buckets: &[Bucket]) -> StatsGroup {
    let count: i64 = buckets.iter().map(|bucket| bucket.jobs).sum();
    let total: i64 = buckets.iter().map(|bucket| bucket.total_micros).sum();
    let [min_ms, p25_ms, p50_ms, p75_ms, p95_ms, p99_ms, max_ms] =
        [0, 25, 50, 75, 95, 99, 100].map(|percent| percentile(buckets, percent));
    let (method, mean_ms) =
        (Some(method).filter(|method| !method.is_empty()), Micros((total + count / 2) / count));
    StatsGroup {
        game,
        operation,
        size,
        method,
        count,
        mean_ms,
        min_ms,
        p25_ms,
        p50_ms,
        p75_ms,
        p95_ms,
        p99_ms,
        max_ms,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_within_two_percent() {
        let times: Vec<i64> = (1..=1000).map(|n| n * n).collect();
        let by_bucket = times.chunk_by(|a, b| bucket_of(Micros(*a)) == bucket_of(Micros(*b)));
        let buckets: Vec<_> = by_bucket
            .map(|times| Bucket { jobs: times.len() as i64, total_micros: times.iter().sum() })
            .collect();
        for percent in 1..=100 {
            let exact = times[percent as usize * 10 - 1];
            assert!((percentile(&buckets, percent).0 - exact).abs() * 50 <= exact, "{percent}");
        }
    }
}
