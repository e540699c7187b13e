//! Chores that every process does, so that none is special.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Jobs;
use crate::store::Result;

pub(super) fn start(jobs: &Arc<Jobs>) {
    let expiry_interval =
        jobs.settings.retention.unwrap_or(Duration::MAX).min(Duration::from_secs(60));
    every(
        jobs,
        (jobs.settings.lease / 4).min(Duration::from_secs(1)),
        "recovering jobs",
        async |jobs| {
            let recovered = jobs.store.recover_lost_jobs().await?;
            if recovered > 0 {
                tracing::warn!(recovered, "took back jobs whose leases ran out");
            }
            // Only raised, since the count misses what was admitted while it ran.
            jobs.queued_at_most.fetch_max(jobs.count_queue().await?, Relaxed);
            Ok(())
        },
    );
    every(jobs, expiry_interval, "deleting what has expired", async |jobs| {
        jobs.store.expire_keys_and_challenges().await?;
        match jobs.settings.retention {
            Some(retention) => jobs.store.expire_jobs(retention).await,
            None => Ok(()),
        }
    });
}

/// Logs only when a chore starts or stops failing, so that an outage is two lines.
fn every<F>(
    jobs: &Arc<Jobs>,
    interval: Duration,
    name: &'static str,
    chore: impl Fn(Arc<Jobs>) -> F + Send + 'static,
) where
    F: Future<Output = Result<()>> + Send,
{
    let (jobs, shutdown) = (Arc::clone(jobs), jobs.shutdown.clone());
    tokio::spawn(shutdown.run_until_cancelled_owned(async move {
        let mut failing = false;
        loop {
            let outcome = chore(Arc::clone(&jobs)).await;
            match (&outcome, failing) {
                (Err(error), false) => tracing::warn!(%error, "{name} is held up"),
                (Ok(()), true) => tracing::info!("{name} works again"),
                _ => {}
            }
            failing = outcome.is_err();
            tokio::time::sleep(interval).await;
        }
    }));
}

impl Jobs {
    pub(super) async fn count_queue(&self) -> Result<i64> {
        let backlog = self.store.backlog().await?;
        self.metrics.set_backlog(backlog);
        Ok(backlog.jobs)
    }
}
