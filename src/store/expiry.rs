//! Deleting what has expired, a little at a time so that other writes get their turn.
//!
//! Rows that another process has locked are left for the next time.

use std::time::Duration;

use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::sql::{FromNow, NOW, Sql, ToParam, params, sql};
use super::values::{Micros, Time};

const ROWS_AT_A_TIME: i64 = 500;
/// An expired challenge stays this long, so that a late answer is told so.
const CHALLENGE_GRACE: Micros = Micros::DAY;

impl Store {
    pub async fn expire_keys_and_challenges(&self) -> Result<()> {
        let keys = sql!("SELECT owner, name FROM idempotency_keys WHERE expires_at < ?", NOW);
        let delete_keys = with_some_expired(keys)
            .then("DELETE FROM idempotency_keys")
            .then("WHERE (owner, name) IN (SELECT owner, name FROM expired) RETURNING target");

        let challenges =
            sql!("SELECT id FROM challenges WHERE expires_at < ?", FromNow(-CHALLENGE_GRACE.0));
        let delete_challenges = with_some_expired(challenges)
            .then("DELETE FROM challenges WHERE id IN (SELECT id FROM expired) RETURNING id");

        for delete in [delete_keys, delete_challenges] {
            while self.database.writes_any(delete.clone()).await? {}
        }
        Ok(())
    }

    /// Deletes finished jobs, and the unranked instances that this leaves without one. A job stays
    /// while an idempotency key leads to it, or a webhook has yet to hear of it.
    pub async fn expire_jobs(&self, retention: Duration) -> Result<()> {
        let cutoff = Time(Time::now().0.saturating_sub(Micros::from(retention).0));
        while retrying(|| self.expire_some_jobs(cutoff)).await? == ROWS_AT_A_TIME as usize {}

        let deliveries = sql!(
            "SELECT target FROM deliveries WHERE target < ? \
             AND NOT EXISTS (SELECT 1 FROM jobs WHERE id = target) \
             AND NOT EXISTS (SELECT 1 FROM jobs WHERE batch = target)",
            cutoff.id_prefix()
        );
        let delete_deliveries = with_some_expired(deliveries)
            .then("DELETE FROM deliveries WHERE target IN (SELECT target FROM expired)")
            .then("RETURNING target");
        while self.database.writes_any(delete_deliveries.clone()).await? {}
        Ok(())
    }

    /// Gives the number of jobs that it deleted.
    async fn expire_some_jobs(&self, cutoff: Time) -> Result<usize> {
        let mut session = self.database.begin().await?;

        let jobs = sql!(
            "SELECT id FROM jobs AS old WHERE id < ? AND finished_at < ? AND NOT EXISTS \
             (SELECT 1 FROM idempotency_keys WHERE target = coalesce(old.batch, old.id)) \
             AND NOT EXISTS (SELECT 1 FROM deliveries WHERE target IN (old.id, old.batch) \
             AND delivery_status = 'pending') \
             ORDER BY id",
            cutoff.id_prefix(),
            cutoff
        );
        let delete_jobs = with_some_expired(jobs)
            .then("DELETE FROM jobs WHERE id IN (SELECT id FROM expired) RETURNING instance");
        let deleted: Vec<(Option<String>,)> = session.query(delete_jobs).await?;

        let mut instances: Vec<_> = deleted.iter().map(|(instance,)| instance.to_param()).collect();
        // Padded to one length, so that the statement is prepared once.
        instances.resize(ROWS_AT_A_TIME as usize, String::NULL);

        // These are waited for, as nothing would lead to them again. The delete is a statement
        // apart, so that it sees the jobs that were added or deleted during the wait.
        let lock_instances = sql!("SELECT id FROM instances WHERE id IN")
            .list(instances.clone())
            .then("ORDER BY id")
            .locking("FOR UPDATE");
        session.execute(lock_instances).await?;

        let delete_instances = sql!("DELETE FROM instances WHERE id IN")
            .list(instances)
            .with("AND last_run_at < ?", params![cutoff])
            .then("AND NOT EXISTS (SELECT 1 FROM jobs WHERE instance = instances.id)")
            .then("AND NOT EXISTS (SELECT 1 FROM records WHERE instance = instances.id)");
        session.execute(delete_instances).await?;

        session.commit().await?;
        Ok(deleted.len())
    }
}

/// Locks some of the rows that `select` finds, and names them `expired` for what follows.
fn with_some_expired(select: Sql) -> Sql {
    sql!("WITH expired AS MATERIALIZED (")
        .append(select)
        .with("LIMIT ?", params![ROWS_AT_A_TIME])
        .locking("FOR UPDATE SKIP LOCKED")
        .then(")")
}
