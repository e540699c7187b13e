//! Removing the rows of deleted sets, a little at a time so that other writes get their turn.

use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::sql::sql;

const ENTRANTS_AT_A_TIME: i64 = 500;
/// Each may have a thousand answers.
const ATTEMPTS_AT_A_TIME: i64 = 16;

impl Store {
    pub async fn clear_deleted_sets(&self) -> Result<()> {
        let deleted =
            self.database.read::<(String,)>(sql!("SELECT id FROM sets WHERE name IS NULL"));
        for (id,) in deleted.await? {
            // First, and waiting for their locks, since no answer is counted without its entrant.
            let delete_entrants = sql!(
                "DELETE FROM entrants WHERE set_id = ? AND submitter IN \
                 (SELECT submitter FROM entrants WHERE set_id = ? ORDER BY submitter LIMIT ?",
                id,
                id,
                ENTRANTS_AT_A_TIME
            );
            let delete_entrants = delete_entrants.locking("FOR UPDATE").then(") RETURNING best");
            while self.database.writes_any(delete_entrants.clone()).await? {}
            while retrying(|| self.clear_some_attempts(&id)).await? {}
            self.database.write::<()>(sql!("DELETE FROM set_puzzles WHERE set_id = ?", id)).await?;
            self.database.write::<()>(sql!("DELETE FROM sets WHERE id = ?", id)).await?;
        }
        Ok(())
    }

    /// False once there are none left.
    async fn clear_some_attempts(&self, set_id: &str) -> Result<bool> {
        let mut session = self.database.begin().await?;
        // The set's row makes processes that clear the same set take turns.
        session
            .execute(sql!("SELECT id FROM sets WHERE id = ?", set_id).locking("FOR UPDATE"))
            .await?;
        let select =
            sql!("SELECT id FROM attempts WHERE set_id = ? LIMIT ?", set_id, ATTEMPTS_AT_A_TIME);
        let attempts: Vec<(String,)> = session.query(select).await?;
        if attempts.is_empty() {
            return session.roll_back().await.map(|()| false);
        }
        let ids: Vec<String> = attempts.into_iter().map(|(id,)| id).collect();
        session.execute(sql!("DELETE FROM answers WHERE attempt IN").any_of(&ids)).await?;
        session.execute(sql!("DELETE FROM attempts WHERE id IN").any_of(&ids)).await?;
        session.commit().await.map(|()| true)
    }
}
