//! Claims, leases and cancels. Leases run on the database's clock.

use std::time::Duration;

use sqlx_macros::FromRow;

use super::error::Result;
use super::handle::Store;
use super::job::{Failure, JobSpec};
use super::lifecycle::{Attempt, Hold, Sender};
use super::retry::retrying;
use super::session::only;
use super::signals::Topic;
use super::sql::{FromNow, NOW, Sql, ToParam, params, sql};
use super::transition::Transition;
use super::turns::AHEAD;
use super::values::{Flag, Json, Micros, Time};
use crate::games;

/// A job that takes its process down must not take down the whole fleet.
const MOST_LOST_LEASES: i64 = 5;

pub(super) const BY_TURN: &str = "ORDER BY turn, id";

/// What the database says of a lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lease {
    Held,
    /// Held, but the job should stop.
    Cancelling,
    Lost,
}

/// A job that has been taken from the queue.
pub(crate) struct Claim {
    pub attempt: Attempt,
    /// Its place in the queue.
    turn: i64,
}

impl Claim {
    /// One statement takes no more jobs once their requests have come to this size.
    const MOST_BYTES: usize = 2 << 20;

    /// Whether a claim that asked for `limit` jobs and got these left none behind.
    pub fn emptied_the_queue(claims: &[Self], limit: usize) -> bool {
        let bytes: usize = claims.iter().map(|claim| claim.attempt.spec.request.get().len()).sum();
        claims.len() < limit && bytes < Self::MOST_BYTES
    }

    /// It went before the lanes that are served in rotation.
    pub fn went_ahead(&self) -> bool {
        self.turn == AHEAD
    }
}

#[derive(FromRow)]
struct ClaimedRow {
    #[sqlx(flatten)]
    spec: JobSpec,
    attempt: i64,
    turn: i64,
}

impl From<ClaimedRow> for Claim {
    fn from(ClaimedRow { spec, attempt, turn }: ClaimedRow) -> Self {
        Self { attempt: Attempt { spec, hold: Hold::Lease { attempt } }, turn }
    }
}

/// The queued jobs that a claim may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Among {
    All,
    /// Not those that go ahead of the rotation.
    Rotation,
}

#[derive(Clone, Copy, Debug, FromRow)]
pub(crate) struct Backlog {
    pub jobs: i64,
    pub oldest: Option<Time>,
}

/// The queued jobs that meet a condition, among the operations that this release knows.
pub(super) fn select_queued(condition: Sql) -> Sql {
    let known = games::endpoints().map(|endpoint| endpoint.to_string().to_param());
    sql!("SELECT id, turn, octet_length(request) AS bytes FROM jobs")
        .then("WHERE turn IS NOT NULL AND game || '/' || operation IN")
        .list(known.collect())
        .append(condition)
}

/// Starts a statement with the table `next`, which has the first of the jobs in `ordered` that no
/// other process is taking.
pub(super) fn with_next_jobs(ordered: Sql, limit: usize) -> Sql {
    sql!("WITH locked AS MATERIALIZED (")
        .append(ordered)
        .with("LIMIT ?", params![limit as i64])
        .locking("FOR UPDATE SKIP LOCKED")
        .with(
            "), next AS MATERIALIZED (SELECT id, turn FROM \
             (SELECT id, turn, sum(bytes) OVER (ORDER BY turn, id) - bytes AS before FROM locked) \
             AS summed WHERE before < ?)",
            params![Claim::MOST_BYTES as i64],
        )
}

fn end_of(lease: Duration) -> FromNow {
    FromNow(Micros::from(lease).0)
}

impl Store {
    pub async fn has_work(&self) -> Result<bool> {
        self.database.finds_any(select_queued(Sql::default()).then(BY_TURN).then("LIMIT 1")).await
    }

    /// Takes up to `limit` jobs, and gives them in the order that they should start.
    pub async fn claim(&self, among: Among, limit: usize, lease: Duration) -> Result<Vec<Claim>> {
        let condition =
            Sql::default().when("AND turn > ?", (among == Among::Rotation).then_some(AHEAD));
        let claim = with_next_jobs(select_queued(condition).then(BY_TURN), limit)
            .with(
                "UPDATE jobs SET status = 'running', turn = NULL, attempt = attempt + 1, \
                 lease_until = ?, queue_micros = ? - created_at WHERE id IN (SELECT id FROM next)",
                params![end_of(lease), NOW],
            )
            .then("RETURNING attempt, (SELECT turn FROM next WHERE next.id = jobs.id) AS turn,")
            .then(JobSpec::COLUMNS);
        let rows: Vec<ClaimedRow> = self.database.write(claim).await?;
        let mut claims: Vec<Claim> = rows.into_iter().map(Claim::from).collect();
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
        self.update_jobs(requeue(attempt, sql!("?", AHEAD))).await.map(drop)
    }

    /// Puts jobs that never started back in their own turns, so that they overtake nobody.
    pub async fn return_unstarted(&self, claims: &[Claim]) -> Result<()> {
        // One transaction each, since their order here is not the order of locks.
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
        Ok(())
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
        self.update_jobs(update.append(in_lock_order(lost()))).await
    }

    /// Cancels a job, or every job of a batch: queued ones at once, running ones by telling their
    /// workers. One statement does both, so no claim can slip between.
    pub async fn cancel(&self, job_or_batch: &str) -> Result<()> {
        let update = sql!(
            "UPDATE jobs SET cancelling = 1, turn = NULL, \
             finished_at = CASE status WHEN 'queued' THEN ? END, \
             status = CASE status WHEN 'queued' THEN 'cancelled' ELSE status END",
            NOW
        );
        let unfinished =
            sql!("WHERE (id = ? OR batch = ?) AND finished_at IS NULL", job_or_batch, job_or_batch);
        self.update_jobs(update.append(in_lock_order(unfinished))).await.map(drop)
    }

    async fn update_jobs(&self, update: Sql) -> Result<usize> {
        let attempt = || async {
            let mut transition = Transition::begin(&self.database, &self.signals).await?;
            let count = transition.update(update.clone()).await?;
            transition.commit().await?;
            Ok(count)
        };
        retrying(attempt).await
    }

    pub async fn has_queued_jobs(&self, sender: &Sender) -> Result<bool> {
        let select = sql!(
            "SELECT id FROM jobs WHERE turn IS NOT NULL AND lane IN (?, ?) LIMIT 1",
            sender.lane(false),
            sender.lane(true)
        );
        self.database.finds_any(select).await
    }

    pub async fn backlog(&self) -> Result<Backlog> {
        let select = sql!(
            "SELECT (SELECT count(*) FROM jobs WHERE status = 'queued') AS jobs, \
             (SELECT created_at FROM jobs WHERE status = 'queued' ORDER BY id LIMIT 1) AS oldest"
        );
        only(self.database.read(select).await?)
    }
}

/// Makes an `UPDATE` of many jobs lock them by id, as a group commit does, so that the two cannot
/// deadlock. A row that had to be waited for is tested against `condition` again.
fn in_lock_order(condition: Sql) -> Sql {
    let select = sql!("SELECT id FROM jobs").append(condition).then("ORDER BY id");
    sql!("WHERE id IN (").append(select).locking("FOR UPDATE").then(")")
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
