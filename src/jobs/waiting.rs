//! Waiting for jobs and batches, wherever they run, and cancelling them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::handle::Jobs;
use crate::store::{JobRow, Result, Status, Topic, Visibility};

/// The number of a batch's jobs in each status that has any.
pub(crate) struct BatchCounts(pub BTreeMap<Status, i64>);

impl BatchCounts {
    pub fn is_finished(&self) -> bool {
        self.0.keys().all(|status| status.is_finished())
    }
}

impl Jobs {
    pub async fn job(&self, id: &str, visibility: &Visibility) -> Result<Option<JobRow>> {
        // Memory first: a move leaves it only after its commit, so it cannot slip between the two.
        match self.unstored.job(id) {
            Some(job) => Ok(Some(job).filter(|job| visibility.includes(&job.spec.owner))),
            None => self.store.job(id, visibility).await,
        }
    }

    /// The job once it has finished, or as it stands after `wait`.
    pub async fn wait_for_job(
        &self,
        id: &str,
        visibility: &Visibility,
        wait: Duration,
    ) -> Result<Option<JobRow>> {
        let look = || self.job(id, visibility);
        self.wait_for(Topic::End(id), wait, look, |job| job.status.is_finished()).await
    }

    pub async fn batch_counts(
        &self,
        id: &str,
        visibility: &Visibility,
    ) -> Result<Option<BatchCounts>> {
        let counts = self.store.batch_counts(id, visibility).await?;
        Ok((!counts.is_empty()).then_some(BatchCounts(counts)))
    }

    pub async fn wait_for_batch(
        &self,
        id: &str,
        visibility: &Visibility,
        wait: Duration,
    ) -> Result<Option<BatchCounts>> {
        let look = || self.batch_counts(id, visibility);
        self.wait_for(Topic::BatchEnd(id), wait, look, BatchCounts::is_finished).await
    }

    /// What `look` finds once that `is_over`, or as it stands after `wait`.
    pub async fn wait_for<T, F>(
        &self,
        end: Topic<'_>,
        wait: Duration,
        look: impl Fn() -> F,
        is_over: impl Fn(&T) -> bool,
    ) -> Result<Option<T>>
    where
        F: Future<Output = Result<Option<T>>>,
    {
        // Before the first look, or an end between the two would wait for the next poll.
        let mut end = self.store.subscribe(end);
        let deadline = Instant::now() + wait;
        loop {
            let found = look().await?;
            if found.as_ref().is_none_or(&is_over)
                || Instant::now() >= deadline
                || self.shutdown.is_cancelled()
            {
                return Ok(found);
            }
            // A job can be large, and thousands may be waiting.
            drop(found);
            self.shutdown.run_until_cancelled(timeout_at(deadline, end.next())).await;
        }
    }

    /// The job once it has stopped. A finished one is left as it is.
    pub async fn cancel_job(
        self: &Arc<Self>,
        id: &str,
        visibility: &Visibility,
    ) -> Result<Option<JobRow>> {
        match self.job(id, visibility).await? {
            Some(job) if !job.status.is_finished() => self.cancel(id).await?,
            settled => return Ok(settled),
        }
        self.wait_for_job(id, visibility, self.time_to_stop()).await
    }

    pub async fn cancel_batch(
        self: &Arc<Self>,
        id: &str,
        visibility: &Visibility,
    ) -> Result<Option<BatchCounts>> {
        match self.batch_counts(id, visibility).await? {
            Some(batch) if !batch.is_finished() => self.cancel(id).await?,
            settled => return Ok(settled),
        }
        self.wait_for_batch(id, visibility, self.time_to_stop()).await
    }

    /// In a task of its own, since a sender who hangs up would otherwise roll the cancel back.
    async fn cancel(self: &Arc<Self>, job_or_batch: &str) -> Result<()> {
        let jobs = Arc::clone(self);
        let id = job_or_batch.to_owned();
        let cancel = self.tasks.spawn(async move { jobs.store.cancel(&id).await });
        cancel.await.expect("it is never aborted, and does not panic")
    }

    /// Enough for the lease of a worker that is dead.
    fn time_to_stop(&self) -> Duration {
        self.settings.lease + Duration::from_secs(5)
    }
}
