//! Waiting for jobs and batches, wherever they run, and cancelling them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use tokio::time::{Instant, sleep, timeout_at};
use utoipa::ToSchema;

use super::Jobs;
use crate::store::{Job, Result, Status, Topic, Viewer};

/// A big batch changes thousands of times a second, and each look counts it all.
const BATCH_LOOK_INTERVAL: Duration = Duration::from_millis(40);

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Batch {
    id: String,
    /// No job is queued or running.
    finished: bool,
    /// The number of jobs in each status that has any.
    #[schema(value_type = BTreeMap<String, i64>)]
    counts: BTreeMap<Status, i64>,
}

impl Jobs {
    pub async fn job(&self, id: &str, viewer: &Viewer) -> Result<Option<Job>> {
        match self.unstored.job(id) {
            Some(job) => Ok(Some(job).filter(|job| viewer.sees(job))),
            None => self.store.job(id, viewer).await,
        }
    }

    /// The job once it has finished, or as it stands after `wait`.
    pub async fn wait_for_job(
        &self,
        id: &str,
        viewer: &Viewer,
        wait: Duration,
    ) -> Result<Option<Job>> {
        self.wait_for(
            id,
            wait,
            Duration::ZERO,
            || self.job(id, viewer),
            |job| job.status.is_finished(),
        )
        .await
    }

    pub async fn wait_for_batch(
        &self,
        id: &str,
        viewer: &Viewer,
        wait: Duration,
    ) -> Result<Option<Batch>> {
        let look = || async {
            let counts = self.store.batch_counts(id, viewer).await?;
            let finished = counts.keys().all(|status| status.is_finished());
            Ok((!counts.is_empty()).then(|| Batch { id: id.to_owned(), finished, counts }))
        };
        self.wait_for(id, wait, BATCH_LOOK_INTERVAL, look, |batch| batch.finished).await
    }

    async fn wait_for<T, F>(
        &self,
        id: &str,
        wait: Duration,
        pause: Duration,
        look: impl Fn() -> F,
        is_over: fn(&T) -> bool,
    ) -> Result<Option<T>>
    where
        F: Future<Output = Result<Option<T>>>,
    {
        let (mut changes, deadline) =
            (self.store.subscribe(Topic::Change(id)), Instant::now() + wait);
        loop {
            let found = look().await?;
            if found.as_ref().is_none_or(is_over)
                || Instant::now() >= deadline
                || self.shutdown.is_cancelled()
            {
                return Ok(found);
            }
            let change = async {
                changes.next().await;
                if !pause.is_zero() {
                    sleep(pause).await;
                }
            };
            self.shutdown.run_until_cancelled(timeout_at(deadline, change)).await;
        }
    }

    /// The job once it has stopped. A finished one is left as it is.
    pub async fn cancel_job(&self, id: &str, viewer: &Viewer) -> Result<Option<Job>> {
        match self.job(id, viewer).await? {
            Some(job) if !job.status.is_finished() => self.store.cancel(id).await?,
            settled => return Ok(settled),
        }
        self.wait_for_job(id, viewer, self.time_to_stop()).await
    }

    pub async fn cancel_batch(&self, id: &str, viewer: &Viewer) -> Result<Option<Batch>> {
        match self.wait_for_batch(id, viewer, Duration::ZERO).await? {
            Some(batch) if !batch.finished => self.store.cancel(id).await?,
            settled => return Ok(settled),
        }
        self.wait_for_batch(id, viewer, self.time_to_stop()).await
    }

    /// Enough for the lease of a worker that is dead.
    fn time_to_stop(&self) -> Duration {
        self.settings.lease + Duration::from_secs(5)
    }
}
