//! Claims, leases and cancels. Leases run on the database's clock.

use std::time::Duration;

use super::sql::{Sql, params, sql};
use super::{Job, Json, Micros, Result, Status, Store, Time, Topic};
use crate::games;

/// A job that takes its process down must not take down the whole fleet.
const MOST_LOST_LEASES: i64 = 5;

/// What the database says of a lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lease {
    Held,
    /// Held, but the job should stop.
    Cancelling,
    Lost,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backlog {
    pub jobs: i64,
    pub oldest: Option<Time>,
}

impl Sql {
    /// The next queued jobs among the operations that this release knows.
    fn next_jobs(self, limit: usize) -> Self {
        let known = games::endpoints().map(|entry| params![&entry.to_string()]);
        self.then(
            "SELECT id FROM jobs WHERE turn IS NOT NULL AND game || '/' || operation IN (",
            params![],
        )
        .each("?", known)
        .then(") ORDER BY turn, id LIMIT ?", params![limit as i64])
    }

    /// Fences a write: it reaches the job only while this attempt holds the lease.
    pub(super) fn if_held(self, job: &Job) -> Self {
        self.then(
            "WHERE id = ? AND attempt = ? AND lease_until IS NOT NULL",
            params![&job.id, job.attempt],
        )
    }
}

impl Store {
    pub async fn has_work(&self) -> Result<bool> {
        Ok(!self.database.read(Sql::default().next_jobs(1)).await?.is_empty())
    }

    pub async fn claim(&self, limit: usize, lease: Duration) -> Result<Vec<Job>> {
        let lock = if self.database.postgres().is_some() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let claim = sql!("WITH next AS MATERIALIZED (")
            .next_jobs(limit)
            .then(lock, params![])
            .then(
                ") UPDATE jobs SET status = 'running', turn = NULL, attempt = attempt + 1, lease_until = NOW + ?, \
                 queue_micros = ? - created_at WHERE id IN (SELECT id FROM next) RETURNING",
                params![Micros::from(lease).0, Time::now().0],
            )
            .then(Job::COLUMNS, params![]);
        let jobs =
            self.database.write(claim).await?.iter().map(Job::read).collect::<Result<Vec<_>>>()?;
        jobs.iter().for_each(|job| self.announce(Topic::Change(&job.id)));
        Ok(jobs)
    }

    pub async fn lease(&self, job: &Job) -> Result<Lease> {
        let rows = self.database.read(sql!("SELECT cancelling FROM jobs").if_held(job)).await?;
        Ok(match rows.first().map(|row| row.get::<i64>("cancelling")).transpose()? {
            None => Lease::Lost,
            Some(0) => Lease::Held,
            Some(_) => Lease::Cancelling,
        })
    }

    pub async fn renew(&self, job: &Job, lease: Duration, progress: Option<&Json>) -> Result<()> {
        let renew = sql!("UPDATE jobs SET lease_until = NOW + ?", Micros::from(lease).0);
        self.database
            .write(renew.when(", progress = ?", progress.map(Json::get)).if_held(job))
            .await?;
        if progress.is_some() {
            self.announce(Topic::Change(&job.id));
        }
        Ok(())
    }

    /// Puts a running job back at the front of the queue, at no cost to it.
    pub async fn hand_back(&self, job: &Job) -> Result<()> {
        let update = sql!(
            "UPDATE jobs SET lease_until = NULL, progress = NULL, \
             status = CASE cancelling WHEN 0 THEN 'queued' ELSE 'cancelled' END, \
             turn = CASE cancelling WHEN 0 THEN 0 END, finished_at = CASE cancelling WHEN 1 THEN NOW END"
        );
        self.change(update.if_held(job)).await.map(drop)
    }

    /// Takes back the jobs of workers that have gone silent, and gives their number.
    pub async fn recover_lost_jobs(&self) -> Result<usize> {
        const LOST: &str = "WHERE status = 'running' AND lease_until < NOW";
        if self.database.read(sql!("SELECT id FROM jobs").then(LOST, params![])).await?.is_empty() {
            return Ok(0);
        }
        let detail =
            format!("the job lost its worker {MOST_LOST_LEASES} times, and is not tried again");
        let error = Job::fault("lease-lost", &detail);
        let mut recovered = 0;
        for (ending, values, condition) in [
            ("status = 'cancelled', finished_at = NOW", params![], ("AND cancelling = ?", 1)),
            (
                "status = 'failed', finished_at = NOW, error = ?",
                params![error.get()],
                ("AND lost_leases + 1 >= ?", MOST_LOST_LEASES),
            ),
            (
                "status = 'queued', turn = 0",
                params![],
                ("AND cancelling = 0 AND lost_leases + 1 < ?", MOST_LOST_LEASES),
            ),
        ] {
            let update = sql!(
                "UPDATE jobs SET lease_until = NULL, progress = NULL, lost_leases = lost_leases + 1,"
            );
            let update = update
                .then(ending, values)
                .then(LOST, params![])
                .then(condition.0, params![condition.1]);
            recovered += self.change(update).await?;
        }
        Ok(recovered)
    }

    /// Cancels a job, or every job of a batch: queued ones at once, running ones by telling their
    /// workers. One statement does both, so no claim can slip between.
    pub async fn cancel(&self, job_or_batch: &str) -> Result<()> {
        let update = sql!(
            "UPDATE jobs SET cancelling = 1, turn = NULL, \
             finished_at = CASE status WHEN 'queued' THEN NOW END, \
             status = CASE status WHEN 'queued' THEN 'cancelled' ELSE status END \
             WHERE (id = ? OR batch = ?) AND finished_at IS NULL",
            job_or_batch,
            job_or_batch
        );
        self.change(update).await.map(drop)
    }

    /// Runs an update of jobs, and wakes whoever has a stake in them.
    async fn change(&self, update: Sql) -> Result<usize> {
        let rows =
            self.database.write(update.then("RETURNING id, batch, status", params![])).await?;
        for row in &rows {
            let id: String = row.get("id")?;
            match Status::of(row)? {
                Status::Queued => self.announce(Topic::Queue),
                Status::Running => self.announce(Topic::Cancel(&id)),
                _ => {}
            }
            self.announce_change(&id, row.get::<Option<String>>("batch")?.as_deref());
        }
        Ok(rows.len())
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        let select = sql!(
            "SELECT (SELECT count(*) FROM jobs WHERE status = 'queued') AS jobs, \
             (SELECT created_at FROM jobs WHERE status = 'queued' ORDER BY id LIMIT 1) AS oldest"
        );
        let row = &self.database.read(select).await?[0];
        Ok(Backlog { jobs: row.get("jobs")?, oldest: row.get::<Option<i64>>("oldest")?.map(Time) })
    }
}
