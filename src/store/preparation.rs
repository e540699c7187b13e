//! A worker's claim on a set in preparation, and what it stores under that claim.
//!
//! As with a job, the claim is a lease with a fencing token. Each write begins by renewing it, which
//! locks the set's row, so none can follow another worker's claim or the set's deletion.

use std::time::Duration;

use sqlx_macros::FromRow;

use super::error::Result;
use super::handle::Store;
use super::retry::retrying;
use super::sets::{SetStatus, insert_puzzles};
use super::signals::Topic;
use super::sql::{FromNow, NOW, Sql, ToParam, params, sql};
use super::values::{Flag, Json, Micros};
use crate::contests::ContestGame;
use crate::operation::{RankBy, Solvability};

#[derive(Debug, FromRow)]
pub(crate) struct SetClaim {
    pub id: String,
    claim: i64,
    pub name: String,
    pub game: String,
    #[sqlx(rename = "puzzles")]
    pub count: i64,
    pub rank_by: RankBy,
    pub recipe: Option<Json>,
}

impl SetClaim {
    /// Ends an `UPDATE` of `sets`, which then returns a row only if this claim is still good.
    fn if_held(&self, update: Sql) -> Sql {
        update
            .with("WHERE id = ? AND claim = ?", params![self.id, self.claim])
            .then("AND status = 'preparing' AND name IS NOT NULL RETURNING id")
    }

    fn renewal(&self, lease: Duration) -> Sql {
        self.if_held(sql!("UPDATE sets SET lease_until = ?", FromNow(Micros::from(lease).0)))
    }
}

/// Our own solver's result on one puzzle.
pub(crate) struct Settled {
    pub number: i64,
    pub solvability: Solvability,
    pub solve_time: Micros,
}

/// Work that is stored in one commit.
pub(crate) enum Prepared<'a> {
    /// New puzzles, numbered from `first`.
    Generated {
        first: i64,
        puzzles: &'a [Json],
    },
    Settled(&'a [Settled]),
}

/// A new set comes first, then the one that was handed back longest ago. Sets of a newer release's
/// games are left to its workers.
fn select_unclaimed() -> Sql {
    sql!("SELECT id FROM sets WHERE status = 'preparing' AND name IS NOT NULL")
        .with("AND lease_until <= ? AND game IN", params![NOW])
        .list(ContestGame::all().map(|game| game.name().to_param()).collect())
        .then("ORDER BY lease_until, id LIMIT 1")
}

impl Store {
    /// Whether a set in preparation has no worker.
    pub async fn has_unclaimed_set(&self) -> Result<bool> {
        self.database.finds_any(select_unclaimed()).await
    }

    pub async fn claim_set(&self, lease: Duration) -> Result<Option<SetClaim>> {
        // Looking does not take the write lock.
        if !self.has_unclaimed_set().await? {
            return Ok(None);
        }
        let until = FromNow(Micros::from(lease).0);
        let claim = sql!("UPDATE sets SET claim = claim + 1, lease_until = ? WHERE id = (", until)
            .append(select_unclaimed())
            .locking("FOR UPDATE SKIP LOCKED")
            .then(") RETURNING id, claim, name, game, puzzles, rank_by, recipe");
        Ok(self.database.write(claim).await?.pop())
    }

    /// False if the claim is lost. A lease of no length hands the set back.
    pub async fn renew_set(&self, set: &SetClaim, lease: Duration) -> Result<bool> {
        self.database.writes_any(set.renewal(lease)).await
    }

    /// For each puzzle that is stored so far, in order, whether it is settled.
    pub async fn set_progress(&self, set: &SetClaim) -> Result<Vec<bool>> {
        let select =
            sql!("SELECT is_solvable FROM set_puzzles WHERE set_id = ? ORDER BY number", set.id);
        let rows: Vec<(Option<Flag>,)> = self.database.read(select).await?;
        Ok(rows.iter().map(|(is_solvable,)| is_solvable.is_some()).collect())
    }

    /// False if the claim is lost, and nothing was stored.
    pub async fn store_prepared(
        &self,
        set: &SetClaim,
        lease: Duration,
        work: &Prepared<'_>,
    ) -> Result<bool> {
        retrying(|| async {
            let mut session = self.database.begin().await?;
            if session.query::<()>(set.renewal(lease)).await?.is_empty() {
                return session.roll_back().await.map(|()| false);
            }
            match *work {
                Prepared::Generated { first, puzzles } => {
                    insert_puzzles(&mut session, &set.id, first, puzzles).await?;
                }
                Prepared::Settled(results) => {
                    for result in results {
                        session.execute(settle(set, result)).await?;
                    }
                }
            }
            session.commit().await.map(|()| true)
        })
        .await
    }

    pub async fn open_set(&self, set: &SetClaim) -> Result<()> {
        let open = sql!(
            "UPDATE sets SET status = ?, most_bytes = \
             (SELECT max(octet_length(puzzle)) FROM set_puzzles WHERE set_id = ?)",
            SetStatus::Open,
            set.id
        );
        self.end_preparation(set, open).await
    }

    pub async fn fail_set(&self, set: &SetClaim, puzzle: i64, error: &str) -> Result<()> {
        let fail = sql!(
            "UPDATE sets SET status = ?, failed_puzzle = ?, error = ?",
            SetStatus::Failed,
            puzzle,
            error
        );
        self.end_preparation(set, fail).await
    }

    async fn end_preparation(&self, set: &SetClaim, update: Sql) -> Result<()> {
        self.database.write::<()>(set.if_held(update)).await?;
        self.signals.announce(Topic::Prepared(&set.id));
        Ok(())
    }

    /// Puts a set that has failed back into preparation, which goes on from where it stopped.
    pub async fn prepare_again(&self, id: &str) -> Result<()> {
        let update = sql!(
            "UPDATE sets SET status = 'preparing', lease_until = 0, failed_puzzle = NULL, \
             error = NULL WHERE id = ? AND status = 'failed'",
            id
        );
        self.database.write::<()>(update).await?;
        self.signals.announce(Topic::Sets);
        Ok(())
    }
}

fn settle(set: &SetClaim, result: &Settled) -> Sql {
    let moves = match result.solvability {
        Solvability::Solvable { moves } => Some(moves as i64),
        Solvability::Unsolvable => None,
    };
    sql!(
        "UPDATE set_puzzles SET is_solvable = ?, moves = ?, solve_micros = ? \
         WHERE set_id = ? AND number = ?",
        Flag(moves.is_some()),
        moves.unwrap_or(0),
        result.solve_time,
        set.id,
        result.number
    )
}
