//! All the SQL, for SQLite and Postgres.

mod challenges;
mod database;
mod expiry;
mod idempotency;
mod job;
mod keys;
mod leaderboard;
mod listing;
mod queue;
mod signals;
mod sql;
mod stats;
mod values;
mod writer;

use std::fmt::Display;
use std::time::{Duration, Instant};

pub(crate) use challenges::{Challenge, Division, PlayerEntry, PlayerFilter};
use database::Database;
pub(crate) use idempotency::{Earlier, IdempotencyKey};
pub(crate) use job::{Job, Status, Timing};
pub(crate) use keys::{ApiKey, hash_of};
pub(crate) use leaderboard::{InstanceSummary, LeaderboardEntry, LeaderboardFilter};
pub(crate) use listing::{JobFilter, JobPage, Viewer};
pub(crate) use queue::{Backlog, Lease};
use signals::Signals;
pub(crate) use signals::{Subscription, Topic};
use sql::sql;
pub(crate) use stats::StatsGroup;
pub(crate) use values::{Json, Micros, Time, new_id};
use writer::Writer;

/// The database is away, or refused. Trying again later is safe.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub(crate) struct Error(String);

impl Error {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::new(error)
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Store {
    database: Database,
    writer: Writer,
    signals: Signals,
    last_check: tokio::sync::Mutex<Option<(Instant, Result<()>)>>,
}

impl Store {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let database = Database::open(url).await?;
        let (writer, signals) = (Writer::start(database.clone()), Signals::start(&database));
        Ok(Self { database, writer, signals, last_check: Default::default() })
    }

    /// Whether the database takes writes. Anyone may ask, so an answer is reused for a moment.
    pub async fn check_ready(&self) -> Result<()> {
        const FRESH: Duration = Duration::from_millis(200);
        let mut last = self.last_check.lock().await;
        if let Some((_, outcome)) = last.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return outcome.clone();
        }
        let outcome =
            self.database.write(sql!("UPDATE readiness SET checks = checks + 1")).await.map(drop);
        *last = Some((Instant::now(), outcome.clone()));
        outcome
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}
