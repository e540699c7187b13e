//! Picking queued jobs for a trial: a brief run, which ends the job if it turns out to be quick.
//!
//! A job on trial stays queued and keeps its turn. So a trial needs no lease, and one that fails
//! or whose process dies leaves nothing to undo.

use sqlx_macros::FromRow;

use super::error::Result;
use super::handle::Store;
use super::job::JobSpec;
use super::lifecycle::{Attempt, Hold};
use super::queue::{BY_TURN, select_queued, with_next_jobs};
use super::signals::Topic;
use super::sql::{NOW, params, sql};
use super::values::Micros;

/// A job gets the first trial, and then one of the others. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub(crate) enum Trial {
    First = 0,
    Second = 1,
    SecondInBatch = 2,
}

/// Which of the jobs that are due a trial are picked first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum First {
    InTurn,
    Newest,
}

const NO_TRIAL_LEFT: i64 = 3;

#[derive(FromRow)]
struct PickedRow {
    #[sqlx(flatten)]
    spec: JobSpec,
    waited: Micros,
}

impl Store {
    /// Uses up this trial of the next `limit` jobs that are due it, so that no other process
    /// repeats it.
    pub async fn pick_for_trial(
        &self,
        trial: Trial,
        first: First,
        limit: usize,
    ) -> Result<Vec<Attempt>> {
        let due = select_queued(sql!("AND trial = ?", trial as i64));
        // Looking first spares the write lock.
        if !self.database.finds_any(due.clone().then(BY_TURN).then("LIMIT 1")).await? {
            return Ok(Vec::new());
        }
        let next_trial = match trial {
            Trial::First => sql!(
                "CASE WHEN batch IS NULL THEN ? ELSE ? END",
                Trial::Second as i64,
                Trial::SecondInBatch as i64
            ),
            Trial::Second | Trial::SecondInBatch => sql!("?", NO_TRIAL_LEFT),
        };
        let order = match first {
            First::InTurn => BY_TURN,
            First::Newest => "ORDER BY created_at DESC",
        };
        let pick = with_next_jobs(due.then(order), limit)
            .then("UPDATE jobs SET trial =")
            .append(next_trial)
            .then("WHERE id IN (SELECT id FROM next)")
            .with("RETURNING ? - created_at AS waited,", params![NOW])
            .then(JobSpec::COLUMNS);
        let rows: Vec<PickedRow> = self.database.write(pick).await?;
        let attempt =
            |PickedRow { spec, waited }| Attempt { spec, hold: Hold::Trial { queue_time: waited } };
        Ok(rows.into_iter().map(attempt).collect())
    }

    /// Wakes whoever runs the next trial, and any worker that passed over the jobs while they were
    /// being picked.
    pub fn announce_failed_trials(&self) {
        self.signals.announce(Topic::Queue);
    }
}
