//! Opening either database, and lending its connections.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, PgPool, SqlitePool};

use super::error::Result;
use super::migrations;
use super::session::{Connection, Record, Session};
use super::sql::{Dialect, Sql, sql};

const READERS: u32 = 4;
const CONNECTION_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// A process writes through one connection, so its own writes never contend or deadlock.
#[derive(Clone)]
pub(super) struct Database {
    writer: Pool,
    readers: Pool,
}

impl Database {
    /// Creates and migrates what is missing.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        match url.split_once(':') {
            Some(("sqlite", path)) if path.contains(":memory:") || path.contains("mode=memory") => {
                bail!("jobs need a database on disk, such as sqlite://solvery.db")
            }
            Some(("sqlite", _)) => {
                Self::open_sqlite(url).await.with_context(|| format!("cannot open {url}"))
            }
            // The URL may hold a password, so it stays out of messages.
            Some(("postgres" | "postgresql", _)) => {
                Self::open_postgres(url).await.context("cannot open the Postgres database")
            }
            _ => bail!("a database is sqlite://FILE or postgres://USER:PASSWORD@HOST/NAME"),
        }
    }

    async fn open_sqlite(url: &str) -> anyhow::Result<Self> {
        let options = SqliteConnectOptions::from_str(url)?
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(CONNECTION_WAIT)
            .pragma("cache_size", "-16000")
            .pragma("temp_store", "memory")
            .pragma("wal_autocheckpoint", "8000")
            .disable_statement_logging();
        // SQLite has no lock for migrations: a process that loses the race fails and looks again.
        with_retries(async || {
            let mut connection = options.connect().await?;
            migrations::run(&mut connection, Dialect::Sqlite).await?;
            Ok(connection.close().await?)
        })
        .await?;
        let pool = |size| {
            let settings = pool_of(size).test_before_acquire(false);
            Pool::Sqlite(settings.connect_lazy_with(options.clone()))
        };
        Ok(Self { writer: pool(1), readers: pool(READERS) })
    }

    async fn open_postgres(url: &str) -> anyhow::Result<Self> {
        let options = PgConnectOptions::from_str(url)?
            .application_name("solvery")
            .disable_statement_logging();
        with_retries(async || {
            let mut connection = tokio::time::timeout(CONNECTION_WAIT, options.connect()).await??;
            migrations::run(&mut connection, Dialect::Postgres).await?;
            Ok(connection.close().await?)
        })
        .await?;
        let pool = |size| Pool::Postgres(pool_of(size).connect_lazy_with(options.clone()));
        // One more reader, which listens.
        Ok(Self { writer: pool(1), readers: pool(READERS + 1) })
    }

    pub fn postgres(&self) -> Option<&PgPool> {
        match &self.readers {
            Pool::Postgres(pool) => Some(pool),
            Pool::Sqlite(_) => None,
        }
    }

    pub async fn read<T: Record>(&self, sql: Sql) -> Result<Vec<T>> {
        self.readers.session().await?.end_with(sql).await?.read()
    }

    pub async fn read_first<T: Record>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.read(sql).await?.into_iter().next())
    }

    pub async fn finds_any(&self, sql: Sql) -> Result<bool> {
        Ok(self.read_first::<()>(sql).await?.is_some())
    }

    /// One statement, committed and synced.
    pub async fn write<T: Record>(&self, sql: Sql) -> Result<Vec<T>> {
        self.writer.session().await?.end_with(sql).await?.read()
    }

    /// As [`write`](Self::write), saying whether the statement returned a row.
    pub async fn writes_any(&self, sql: Sql) -> Result<bool> {
        Ok(!self.write::<()>(sql).await?.is_empty())
    }

    pub async fn begin(&self) -> Result<Session> {
        let mut session = self.writer.session().await?;
        match self.writer {
            // Under a plain BEGIN, a read and then a write fails if another process wrote between.
            Pool::Sqlite(_) => session.execute(sql!("BEGIN IMMEDIATE")).await?,
            Pool::Postgres(_) => {
                session.execute(sql!("BEGIN")).await?;
                // A process that is frozen here would otherwise hold its locks for ever.
                let limit = sql!("SET LOCAL idle_in_transaction_session_timeout = '5s'");
                session.execute(limit).await?;
            }
        }
        Ok(session)
    }

    /// Lets SQLite fold its log into the file.
    pub async fn close(&self) {
        for pool in [&self.readers, &self.writer] {
            if let Pool::Sqlite(pool) = pool {
                pool.close().await;
            }
        }
    }
}

impl Pool {
    async fn session(&self) -> Result<Session> {
        Ok(Session::new(match self {
            Self::Sqlite(pool) => Connection::Sqlite(pool.acquire().await?),
            Self::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        }))
    }
}

fn pool_of<D: sqlx::Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).acquire_timeout(CONNECTION_WAIT)
}

async fn with_retries(attempt: impl AsyncFn() -> anyhow::Result<()>) -> anyhow::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let began = std::time::Instant::now();
    loop {
        let outcome = attempt().await;
        if outcome.is_ok() || began.elapsed() >= PATIENCE {
            return outcome;
        }
        // At random, so that processes that collided do not collide again.
        tokio::time::sleep(Duration::from_millis(fastrand::u64(20..200))).await;
    }
}
