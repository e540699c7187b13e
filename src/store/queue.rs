//! Claims, leases and cancels. Leases run on the database's clock.

use std::time::Duration;

use sqlx_macros::FromRow;

use super::error::Result;
use super::handle::Store;
use super::job::{Failure, JobSpec};
use super::lifecycle::Attempt;
use super::session::only;
use super::signals::Topic;
use super::sql::{FromNow, NOW, Sql, ToParam, params, sql};
use super::transition::Transition;
use super::values::{Flag, Json, Micros, Time};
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

/// A job that has been taken from the queue.
#[derive(FromRow)]
pub(crate) struct Claim {
    #[sqlx(flatten)]
    pub attempt: Attempt,
    /// Its place in the queue.
    turn: i64,
}

#[derive(Clone, Copy, Debug, FromRow)]
pub(crate) struct Backlog {
    pub jobs: i64,
    pub oldest: Option<Time>,
}

/// The next queued jobs among the operations that this release knows.
fn select_next_jobs(limit: usize) -> Sql {
    let known = games::endpoints().map(|endpoint| endpoint.to_string().to_param());
    sql!("SELECT id, turn FROM jobs WHERE turn IS NOT NULL AND game || '/' || operation IN")
        .list(known.collect())
        .with("ORDER BY turn, id LIMIT ?", params![limit as i64])
}

fn end_of(lease: Duration) -> FromNow {
    FromNow(Micros::from(lease).0)
}

impl Store {
    pub async fn has_work(&self) -> Result<bool> {
        self.database.finds_any(select_next_jobs(1)).await
    }

    /// Takes up to `limit` jobs, and gives them in the order that they should start.
    pub async fn claim(&self, limit: usize, lease: Duration) -> Result<Vec<Claim>> {
        let claim = sql!("WITH next AS MATERIALIZED (")
            .append(select_next_jobs(limit))
            .locking("FOR UPDATE SKIP LOCKED")
            .with(
                ") UPDATE jobs SET status = 'running', turn = NULL, attempt = attempt + 1, \
                 lease_until = ?, queue_micros = ? - created_at WHERE id IN (SELECT id FROM next)",
                params![end_of(lease), NOW],
            )
            .then("RETURNING attempt, (SELECT turn FROM next WHERE next.id = jobs.id) AS turn,")
            .then(JobSpec::COLUMNS);
        let mut claims: Vec<Claim> = self.database.write(claim).await?;
        // RETURNING keeps no order.
        claims.sort_by(|a, b| (a.turn, &a.attempt.spec.id).cmp(&(b.turn, &b.attempt.spec.id)));
        for claim in &claims {
            self.signals.announce(Topic::Change(&claim.attempt.spec.id));
        }
        Ok(claims)
    }

    pub async fn lease(&self, attempt: &Attempt) -> Result<Lease> {
        let select = sql!("SELECT cancelling FROM jobs").if_held(attempt);
        Ok(match self.database.read_first(select).await? {
            None => Lease::Lost,
            Some((Flag(false),)) => Lease::Held,
            Some((Flag(true),)) => Lease::Cancelling,
        })
    }

    pub async fn renew(
        &self,
        attempt: &Attempt,
        lease: Duration,
        progress: Option<&Json>,
    ) -> Result<()> {
        let renew = sql!("UPDATE jobs SET lease_until = ?", end_of(lease))
            .when(", progress = ?", progress)
            .if_held(attempt);
        self.database.write::<()>(renew).await?;
        if progress.is_some() {
            self.signals.announce(Topic::Change(&attempt.spec.id));
        }
        Ok(())
    }

    /// Puts an interrupted job back at the front of the queue, at no cost to it.
    pub async fn hand_back(&self, attempt: &Attempt) -> Result<()> {
        self.update_jobs(requeue(attempt, sql!("0"))).await.map(drop)
    }

    /// Puts jobs that never started back in their own turns, so that they overtake nobody.
    pub async fn return_unstarted(&self, claims: &[Claim]) -> Result<()> {
        // One transaction each, since a cancel of their batch locks the same rows in another order.
        for (place, claim) in (0_i64..).zip(claims) {
            // If the claim emptied the queue, turns have begun again from 1. Its own may now be far
            // back, so it goes no more than `place` turns behind the front.
            let turn = sql!(
                "coalesce((SELECT latest FROM (SELECT min(turn) + ? AS latest FROM jobs \
                 WHERE turn > 0) AS front WHERE latest < ?), ?)",
                place,
                claim.turn,
                claim.turn
            );
            self.update_jobs(requeue(&claim.attempt, turn)).await?;
        }
        match claims.last() {
            Some(last) => self.advance_newcomers(last.turn).await,
            None => Ok(()),
        }
    }

    /// A lane that joined while turns up to `returned` were claimed took the next one for the
    /// front. Its first job is moved to where it would have joined otherwise.
    async fn advance_newcomers(&self, returned: i64) -> Result<()> {
        let behind_the_first_after =
            |turn: i64| sql!("(SELECT min(turn) FROM jobs WHERE turn > ?) + 1", turn);
        let update = sql!("UPDATE jobs SET turn =")
            .append(behind_the_first_after(0))
            .then("WHERE turn >")
            .append(behind_the_first_after(0))
            .then("AND turn <=")
            .append(behind_the_first_after(returned))
            .then("AND NOT EXISTS (SELECT 1 FROM jobs AS earlier")
            .then("WHERE earlier.lane = jobs.lane AND earlier.turn < jobs.turn)");
        self.database.write::<()>(update).await.map(drop)
    }

    /// Takes back the jobs of workers that have gone silent, and gives their number.
    pub async fn recover_lost_jobs(&self) -> Result<usize> {
        let lost = || sql!("WHERE status = 'running' AND lease_until < ?", NOW);
        // Looking first spares every process the write lock, several times a second.
        if !self.database.finds_any(sql!("SELECT id FROM jobs").append(lost())).await? {
            return Ok(0);
        }
        let spare = MOST_LOST_LEASES - 1;
        let update = sql!(
            "UPDATE jobs SET lease_until = NULL, progress = NULL, lost_leases = lost_leases + 1, \
             status = CASE WHEN cancelling = 1 THEN 'cancelled' \
                           WHEN lost_leases >= ? THEN 'failed' ELSE 'queued' END, \
             turn = CASE WHEN cancelling = 0 AND lost_leases < ? THEN 0 END, \
             finished_at = CASE WHEN cancelling = 1 OR lost_leases >= ? THEN ? END, \
             error = CASE WHEN cancelling = 0 AND lost_leases >= ? THEN ? END",
            spare,
            spare,
            spare,
            NOW,
            spare,
            Failure::lost_leases(MOST_LOST_LEASES),
        );
        self.update_jobs(update.append(lost())).await
    }

    /// Cancels a job, or every job of a batch: queued ones at once, running ones by telling their
    /// workers. One statement does both, so no claim can slip between.
    pub async fn cancel(&self, job_or_batch: &str) -> Result<()> {
        let update = sql!(
            "UPDATE jobs SET cancelling = 1, turn = NULL, \
             finished_at = CASE status WHEN 'queued' THEN ? END, \
             status = CASE status WHEN 'queued' THEN 'cancelled' ELSE status END \
             WHERE (id = ? OR batch = ?) AND finished_at IS NULL",
            NOW,
            job_or_batch,
            job_or_batch
        );
        self.update_jobs(update).await.map(drop)
    }

    async fn update_jobs(&self, update: Sql) -> Result<usize> {
        let mut transition = Transition::begin(&self.database, &self.signals).await?;
        let count = transition.update(update).await?;
        transition.commit().await?;
        Ok(count)
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        let select = sql!(
            "SELECT (SELECT count(*) FROM jobs WHERE status = 'queued') AS jobs, \
             (SELECT created_at FROM jobs WHERE status = 'queued' ORDER BY id LIMIT 1) AS oldest"
        );
        only(self.database.read(select).await?)
    }
}

/// Queues a held job again. If a cancel came meanwhile, no worker is left to heed it, so the job
/// ends here instead.
fn requeue(attempt: &Attempt, turn: Sql) -> Sql {
    let update = sql!(
        "UPDATE jobs SET lease_until = NULL, progress = NULL, \
         status = CASE cancelling WHEN 0 THEN 'queued' ELSE 'cancelled' END, \
         finished_at = CASE cancelling WHEN 1 THEN ? END, \
         turn = CASE cancelling WHEN 0 THEN",
        NOW
    );
    update.append(turn).then("END").if_held(attempt)
}
