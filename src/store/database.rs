//! Opening either database, and running statements on it.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::pool::{PoolConnection, PoolOptions};
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, PgPool, Postgres, Sqlite, SqlitePool};

use super::sql::{Insert, Param, Row, Sql, sql};
use super::{Error, Result};

const READERS: u32 = 4;
const CONNECTION_WAIT: Duration = Duration::from_secs(5);
/// Ends the wait for a database that has stopped answering.
const STATEMENT_WAIT: Duration = Duration::from_secs(10);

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
            sqlx::migrate!("migrations/sqlite")
                .set_ignore_missing(true)
                .run(&mut connection)
                .await?;
            Ok(connection.close().await?)
        })
        .await?;
        let pool = |size| {
            Pool::Sqlite(
                pool_of(size).test_before_acquire(false).connect_lazy_with(options.clone()),
            )
        };
        Ok(Self { writer: pool(1), readers: pool(READERS) })
    }

    async fn open_postgres(url: &str) -> anyhow::Result<Self> {
        let options = PgConnectOptions::from_str(url)?
            .application_name("solvery")
            .disable_statement_logging();
        // Migrations that it does not know are a newer release's, in a fleet being upgraded.
        with_retries(async || {
            let mut connection = tokio::time::timeout(CONNECTION_WAIT, options.connect()).await??;
            sqlx::migrate!("migrations/postgres")
                .set_ignore_missing(true)
                .run(&mut connection)
                .await?;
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

    pub async fn read(&self, sql: Sql) -> Result<Vec<Row>> {
        self.readers.session().await?.run_alone(sql).await
    }

    /// One statement, committed and synced.
    pub async fn write(&self, sql: Sql) -> Result<Vec<Row>> {
        self.writer.session().await?.run_alone(sql).await
    }

    pub async fn begin(&self) -> Result<Session> {
        let mut session = self.writer.session().await?;
        session
            .run(match self.writer {
                // Under a plain BEGIN, a read and then a write fails if another process wrote between.
                Pool::Sqlite(_) => sql!("BEGIN IMMEDIATE"),
                Pool::Postgres(_) => sql!("BEGIN"),
            })
            .await?;
        if self.postgres().is_some() {
            // A process that is frozen here would otherwise hold its locks for ever.
            session.run(sql!("SET LOCAL idle_in_transaction_session_timeout = '5s'")).await?;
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

fn pool_of<D: sqlx::Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).acquire_timeout(CONNECTION_WAIT)
}

async fn with_retries(attempt: impl AsyncFn() -> anyhow::Result<()>) -> anyhow::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let began = std::time::Instant::now();
    loop {
        match attempt().await {
            Err(_) if began.elapsed() < PATIENCE => {
                tokio::time::sleep(Duration::from_millis(fastrand::u64(20..200))).await
            }
            // sqlx repeats its cause in its message, so the chain would say everything twice.
            outcome => return outcome.map_err(|error| anyhow::anyhow!("{error}")),
        }
    }
}

impl Pool {
    async fn session(&self) -> Result<Session> {
        let connection = match self {
            Self::Sqlite(pool) => Connection::Sqlite(pool.acquire().await?),
            Self::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        };
        Ok(Session { connection, ended_well: false })
    }
}

enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

/// A connection in use. Unless its work ends well it is closed, which rolls back whatever was
/// open and leaves behind any state that made it fail.
pub(super) struct Session {
    connection: Connection,
    ended_well: bool,
}

impl Session {
    pub async fn run(&mut self, sql: Sql) -> Result<Vec<Row>> {
        macro_rules! fetch {
            ($connection:expr, $text:expr, $row:path) => {{
                let query = sqlx::query(AssertSqlSafe($text));
                let query = sql.params.into_iter().fold(query, |query, param| match param {
                    Param::Text(text) => query.bind(text),
                    Param::Integer(number) => query.bind(number),
                });
                let rows =
                    tokio::time::timeout(STATEMENT_WAIT, query.fetch_all(&mut **$connection));
                rows.await
                    .map_err(|_| Error::new("it did not answer in time"))??
                    .into_iter()
                    .map($row)
                    .collect()
            }};
        }
        Ok(match &mut self.connection {
            Connection::Sqlite(connection) => fetch!(connection, sql.for_sqlite(), Row::Sqlite),
            Connection::Postgres(connection) => {
                fetch!(connection, sql.for_postgres(), Row::Postgres)
            }
        })
    }

    pub async fn insert(&mut self, insert: &Insert, rows: Vec<Vec<Param>>) -> Result<()> {
        for statement in insert.statements(rows) {
            self.run(statement).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        self.run_alone(sql!("COMMIT")).await.map(drop)
    }

    async fn run_alone(mut self, sql: Sql) -> Result<Vec<Row>> {
        let rows = self.run(sql).await?;
        self.ended_well = true;
        Ok(rows)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        match &mut self.connection {
            _ if self.ended_well => {}
            Connection::Sqlite(connection) => connection.close_on_drop(),
            Connection::Postgres(connection) => connection.close_on_drop(),
        }
    }
}
