//! Learning whether a job could be stored, by rehearsing it.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use super::database::Database;
use super::error::Result;
use super::retry::retrying;
use super::sql::sql;
use super::values::new_id;

/// Anyone may ask, so an answer is reused for a moment.
const FRESH: Duration = Duration::from_millis(200);

/// These match no row, but need the same privileges and locks on tables as storing a job does.
const EMPTY_WRITES: [&str; 10] = [
    "INSERT INTO idempotency_keys SELECT * FROM idempotency_keys WHERE false",
    "UPDATE idempotency_keys SET target = target WHERE false",
    "UPDATE jobs SET status = status WHERE false",
    "INSERT INTO instances SELECT * FROM instances WHERE false",
    "UPDATE instances SET runs = runs WHERE false",
    "INSERT INTO runs SELECT * FROM runs WHERE false",
    "INSERT INTO records SELECT * FROM records WHERE false",
    "UPDATE records SET job = job WHERE false",
    "INSERT INTO timings SELECT * FROM timings WHERE false",
    "UPDATE timings SET jobs = jobs WHERE false",
];

#[derive(Default)]
pub(super) struct Readiness {
    last_check: Mutex<Option<(Instant, Result<()>)>>,
}

impl Readiness {
    pub async fn check(&self, database: &Database) -> Result<()> {
        // Held through the write, so that those who ask meanwhile share its outcome.
        let mut last = self.last_check.lock().await;
        if let Some((_, outcome)) = last.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return outcome.clone().and(database.check_room());
        }
        let outcome = retrying(|| rehearse(database)).await;
        *last = Some((Instant::now(), outcome.clone()));
        outcome.and(database.check_room())
    }
}

async fn rehearse(database: &Database) -> Result<()> {
    let mut session = database.begin().await?;
    for write in EMPTY_WRITES {
        session.execute(sql!(write)).await?;
    }

    // A real row, since Postgres finds that it has no space only when it needs some.
    let insert_job = sql!(
        "INSERT INTO jobs (id, game, operation, status, size, public, time_limit_ms, lane, \
         attempt, created_at, request) VALUES (?, '', '', 'cancelled', '', 0, 0, '', 0, 0, '{}')",
        new_id()
    );
    session.execute(sql!("SAVEPOINT rehearsal")).await?;
    session.execute(insert_job).await?;
    session.execute(sql!("ROLLBACK TO rehearsal")).await?;

    // Something must be left to commit, or nothing would be synced.
    session.execute(sql!("UPDATE readiness SET checks = checks + 1")).await?;
    session.commit().await
}
