//! Deleting what has expired, a little at a time so that other writes get their turn.

use std::time::Duration;

use super::error::Result;
use super::handle::Store;
use super::sql::{FromNow, NOW, ToParam, params, sql};
use super::values::{Micros, Time};

const ROWS_AT_A_TIME: i64 = 500;
/// An expired challenge stays this long, so that a late answer is told so.
const CHALLENGE_GRACE: Micros = Micros::DAY;

impl Store {
    pub async fn expire_keys_and_challenges(&self) -> Result<()> {
        let delete_keys = sql!(
            "DELETE FROM idempotency_keys WHERE target IN \
             (SELECT target FROM idempotency_keys WHERE expires_at < ? LIMIT ?) RETURNING target",
            NOW,
            ROWS_AT_A_TIME
        );
        let delete_challenges = sql!(
            "DELETE FROM challenges WHERE id IN \
             (SELECT id FROM challenges WHERE expires_at < ? LIMIT ?) RETURNING id",
            FromNow(-CHALLENGE_GRACE.0),
            ROWS_AT_A_TIME
        );
        for delete in [delete_keys, delete_challenges] {
            while self.database.writes_any(delete.clone()).await? {}
        }
        Ok(())
    }

    /// Deletes finished jobs, and the unranked instances that this leaves without one. A job stays
    /// while an idempotency key leads to it.
    pub async fn expire_jobs(&self, retention: Duration) -> Result<()> {
        let cutoff = Time(Time::now().0.saturating_sub(Micros::from(retention).0));
        while self.expire_some_jobs(cutoff).await? == ROWS_AT_A_TIME as usize {}
        Ok(())
    }

    /// Gives the number of jobs that it deleted.
    async fn expire_some_jobs(&self, cutoff: Time) -> Result<usize> {
        let mut session = self.database.begin().await?;

        let delete_jobs = sql!(
            "DELETE FROM jobs WHERE id IN \
             (SELECT id FROM jobs AS old WHERE id < ? AND finished_at < ? AND NOT EXISTS \
             (SELECT 1 FROM idempotency_keys WHERE target = coalesce(old.batch, old.id)) \
             ORDER BY id LIMIT ?) RETURNING instance",
            cutoff.id_prefix(),
            cutoff,
            ROWS_AT_A_TIME
        );
        let deleted: Vec<(Option<String>,)> = session.query(delete_jobs).await?;

        let mut instances: Vec<_> = deleted.iter().map(|(instance,)| instance.to_param()).collect();
        // Padded to one length, so that the statement is prepared once.
        instances.resize(ROWS_AT_A_TIME as usize, String::NULL);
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
