//! Deleting what has expired, a little at a time so that other writes get their turn.

use std::time::Duration;

use super::sql::{params, sql};
use super::{Micros, Result, Store, Time};

const ROWS_AT_A_TIME: i64 = 500;
/// An expired challenge stays this long, so that a late answer is told so.
const CHALLENGE_GRACE_MICROS: i64 = 24 * 3600 * 1_000_000;

impl Store {
    pub async fn expire_keys_and_challenges(&self) -> Result<()> {
        for delete in [
            sql!(
                "DELETE FROM idempotency_keys WHERE target IN (SELECT target FROM idempotency_keys WHERE expires_at < NOW"
            ),
            sql!(
                "DELETE FROM challenges WHERE id IN (SELECT id FROM challenges WHERE expires_at < NOW - ?",
                CHALLENGE_GRACE_MICROS
            ),
        ] {
            let delete = delete.then("LIMIT ?) RETURNING expires_at", params![ROWS_AT_A_TIME]);
            while !self.database.write(delete.clone()).await?.is_empty() {}
        }
        Ok(())
    }

    /// Deletes finished jobs, and the unranked instances that this leaves without one. A job stays
    /// while an idempotency key leads to it.
    pub async fn expire_jobs(&self, retention: Duration) -> Result<()> {
        let cutoff = Time(Time::now().0.saturating_sub(Micros::from(retention).0));
        let delete_jobs = sql!(
            "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs AS old WHERE id < ? AND finished_at < ? \
             AND NOT EXISTS (SELECT 1 FROM idempotency_keys WHERE target = coalesce(old.batch, old.id)) \
             ORDER BY id LIMIT ?) RETURNING instance",
            &cutoff.id_prefix(),
            cutoff.0,
            ROWS_AT_A_TIME
        );
        loop {
            let mut session = self.database.begin().await?;
            let deleted = session.run(delete_jobs.clone()).await?;
            let instances = deleted
                .iter()
                .map(|row| row.get::<Option<String>>("instance"))
                .collect::<Result<Vec<_>>>()?;
            // Padded to one length, so that it is prepared once.
            let ids =
                instances.iter().chain(std::iter::repeat(&None)).take(ROWS_AT_A_TIME as usize);
            let delete_instances = sql!("DELETE FROM instances WHERE id IN (").each("?", ids.map(|id| params![id])).then(
                ") AND last_run_at < ? AND NOT EXISTS (SELECT 1 FROM jobs WHERE instance = instances.id) \
                 AND NOT EXISTS (SELECT 1 FROM records WHERE instance = instances.id)",
                params![cutoff.0],
            );
            session.run(delete_instances).await?;
            session.commit().await?;
            if deleted.len() < ROWS_AT_A_TIME as usize {
                return Ok(());
            }
        }
    }
}
