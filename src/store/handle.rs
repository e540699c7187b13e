//! A process's one handle on the database. Each neighbouring file adds the methods for its tables.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::database::Database;
use super::error::Result;
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::lifecycle::{Attempt, Ending, NewJob};
use super::signals::{Signals, Topic};
use super::sql::sql;
use super::waiters::Subscription;
use super::writer::Writer;

pub(crate) struct Store {
    pub(super) database: Database,
    pub(super) signals: Signals,
    writer: Writer,
    last_check: tokio::sync::Mutex<Option<(Instant, Result<()>)>>,
}

impl Store {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let database = Database::open(url).await?;
        let signals = Signals::start(&database);
        let writer = Writer::start(database.clone(), signals.clone());
        Ok(Self { database, signals, writer, last_check: Default::default() })
    }

    /// Stores jobs at any stage, all or none. If `key` has been used, nothing is stored, and the
    /// earlier use is given.
    pub async fn insert(
        &self,
        jobs: Arc<[NewJob]>,
        key: Option<IdempotencyKey>,
    ) -> Result<Option<Earlier>> {
        self.writer.insert(jobs, key).await
    }

    /// Stores a running job's end. False if another attempt has taken the job over.
    pub async fn finish(&self, attempt: &Arc<Attempt>, ending: &Ending) -> Result<bool> {
        self.writer.finish(Arc::clone(attempt), ending.clone()).await
    }

    pub async fn earlier_use(&self, key: &IdempotencyKey) -> Result<Option<Earlier>> {
        self.database.read_first(idempotency::select_earlier(key)).await
    }

    /// Subscribe before reading, or a change between the two is missed until the next poll.
    pub fn subscribe(&self, topic: Topic) -> Subscription {
        self.signals.subscribe(topic)
    }

    /// Whether the database takes writes. Anyone may ask, so an answer is reused for a moment.
    pub async fn check_ready(&self) -> Result<()> {
        const FRESH: Duration = Duration::from_millis(200);
        // Held through the write, so that those who ask meanwhile share its outcome.
        let mut last = self.last_check.lock().await;
        if let Some((_, outcome)) = last.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return outcome.clone();
        }
        let update = sql!("UPDATE readiness SET checks = checks + 1");
        let outcome = self.database.write::<()>(update).await.map(drop);
        *last = Some((Instant::now(), outcome.clone()));
        outcome
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}
