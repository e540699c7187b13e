//! Starting and stopping a process's background work: its worker, and the chores that every
//! process does so that none is special.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::handle::Jobs;
use super::settings::Settings;
use super::trials;
use crate::search::MEGABYTE;
use crate::store::{Result, Store};

impl Jobs {
    pub fn start(store: Store, settings: Settings) -> Arc<Self> {
        let recovery_interval = (settings.lease / 4).min(Duration::from_secs(1));
        let expiry_interval =
            settings.retention.unwrap_or(Duration::MAX).min(Duration::from_secs(60));
        let jobs = Arc::new(Self::new(store, settings));
        tracing::info!(
            all_mb = jobs.settings.memory_mb,
            jobs_mb = jobs.shares.jobs / MEGABYTE,
            each_move_mb = jobs.shares.each_move / MEGABYTE,
            "memory is shared out"
        );
        if jobs.settings.workers > 0 {
            jobs.tasks.spawn(Arc::clone(&jobs).claim_jobs());
            for level in &trials::LEVELS {
                let trials = Arc::clone(&jobs).hold_trials(level);
                tokio::spawn(jobs.shutdown.clone().run_until_cancelled_owned(trials));
            }
        }
        jobs.every(recovery_interval, "recovering jobs", Self::recover);
        jobs.every(expiry_interval, "deleting what has expired", Self::expire);
        jobs.every(expiry_interval, "clearing deleted sets", Self::clear_deleted_sets);
        jobs
    }

    /// Waits for running jobs to be handed back, and for results to be stored.
    pub async fn drain(&self) {
        self.shutdown.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }

    async fn recover(self: Arc<Self>) -> Result<()> {
        let recovered = self.store.recover_lost_jobs().await?;
        if recovered > 0 {
            tracing::warn!(recovered, "took back jobs whose leases ran out");
        }
        let backlog = self.store.backlog().await?;
        self.metrics.set_backlog(backlog);
        self.queue_limit.allow_for(backlog.jobs as usize);
        Ok(())
    }

    async fn expire(self: Arc<Self>) -> Result<()> {
        self.store.expire_keys_and_challenges().await?;
        match self.settings.retention {
            Some(retention) => self.store.expire_jobs(retention).await,
            None => Ok(()),
        }
    }

    async fn clear_deleted_sets(self: Arc<Self>) -> Result<()> {
        self.store.clear_deleted_sets().await
    }

    /// Logs only when a chore starts or stops failing, so that an outage is two lines.
    pub fn every<F, E>(
        self: &Arc<Self>,
        interval: Duration,
        name: &'static str,
        chore: impl Fn(Arc<Self>) -> F + Send + 'static,
    ) where
        F: Future<Output = Result<(), E>> + Send,
        E: Display + Send,
    {
        let jobs = Arc::clone(self);
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(async move {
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
}
