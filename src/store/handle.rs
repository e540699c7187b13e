//! A process's one handle on the database. Each neighbouring file adds the methods for its tables.

use std::sync::Arc;

use super::arena::changes::{Changes, start_changes};
use super::arena::reads::{Reads, start_reads};
use super::database::Database;
use super::error::Result;
use super::idempotency::{self, Earlier, IdempotencyKey};
use super::lifecycle::{Attempt, Ending, NewJob};
use super::readiness::Readiness;
use super::signals::{Signals, Topic};
use super::waiters::Subscription;
use super::writer::Writer;

pub(crate) struct Store {
    pub(super) database: Database,
    pub(super) signals: Signals,
    pub(super) game_reads: Reads,
    pub(super) game_changes: Changes,
    writer: Writer,
    readiness: Readiness,
}

impl Store {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let database = Database::open(url).await?;
        let signals = Signals::start(&database);
        let writer = Writer::start(database.clone(), signals.clone());
        Ok(Self {
            game_reads: start_reads(&database),
            game_changes: start_changes(&database, &signals),
            database,
            signals,
            writer,
            readiness: Readiness::default(),
        })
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

    /// Stores a running job's end. False if another attempt has taken the job over. If the
    /// database will never take the result, the job ends as `failed` instead.
    pub async fn finish(&self, attempt: &Arc<Attempt>, ending: &Ending) -> Result<bool> {
        self.writer.finish(attempt, ending).await
    }

    pub async fn earlier_use(&self, key: &IdempotencyKey) -> Result<Option<Earlier>> {
        self.database.read_first(idempotency::select_earlier(key)).await
    }

    /// Subscribe before reading, or a change between the two is missed until the next poll.
    pub fn subscribe(&self, topic: Topic) -> Subscription {
        self.signals.subscribe(topic)
    }

    /// Whether a job could be stored now.
    pub async fn check_ready(&self) -> Result<()> {
        self.readiness.check(&self.database).await
    }

    pub async fn close(&self) {
        self.database.close().await;
    }
}
