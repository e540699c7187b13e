//! Opening either database, and lending its connections.

use std::sync::Arc;

use anyhow::{Context, bail};
use sqlx::{PgPool, SqlitePool};

use super::disk::Disk;
use super::error::{Error, Result};
use super::migrations::patiently;
use super::postgres::Postgres;
use super::retry::retrying;
use super::session::{Connection, Record, Session};
use super::sql::{Sql, sql};
use super::sqlite::Sqlite;

#[derive(Clone)]
enum Pool {
    Sqlite(SqlitePool, Arc<Disk>),
    Postgres(PgPool),
}

/// A process writes through one connection, so its own writes do not contend, but for those
/// [beside the writer](Self::beside_the_writer).
///
/// So that processes do not deadlock with each other, a transaction locks tables in this order,
/// and each table's rows in the order of its primary key: `idempotency_keys`, `jobs`, `instances`,
/// `runs`, `records`, `timings`, `deliveries`, `challenges`, `players`, `sets`, `set_puzzles`,
/// `answers`, `entrants`, `attempts`, `arena_games`, `arena_ratings`, `arena_entrants`. A statement
/// that skips locked rows waits for nobody, and may take its rows in any order.
#[derive(Clone)]
pub(super) struct Database {
    writer: Pool,
    readers: Pool,
}

impl Database {
    /// Creates and migrates what is missing.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        match url.split_once(':') {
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
        let sqlite = Sqlite::new(url)?;
        patiently(|| sqlite.migrate()).await?;
        let disk = Arc::new(Disk::of(sqlite.file()));
        Ok(Self {
            writer: Pool::Sqlite(sqlite.writer(), Arc::clone(&disk)),
            readers: Pool::Sqlite(sqlite.readers(), disk),
        })
    }

    async fn open_postgres(url: &str) -> anyhow::Result<Self> {
        let postgres = Postgres::new(url)?;
        patiently(|| postgres.migrate()).await?;
        Ok(Self {
            writer: Pool::Postgres(postgres.writer()),
            readers: Pool::Postgres(postgres.readers()),
        })
    }

    /// For small writes that must not wait behind a large batch of jobs. SQLite has one lock for
    /// all writers, so there nothing would be gained.
    pub fn beside_the_writer(&self) -> Self {
        match self.readers {
            Pool::Postgres(_) => {
                Self { writer: self.readers.clone(), readers: self.readers.clone() }
            }
            Pool::Sqlite(..) => self.clone(),
        }
    }

    pub fn postgres(&self) -> Option<&PgPool> {
        match &self.readers {
            Pool::Postgres(pool) => Some(pool),
            Pool::Sqlite(..) => None,
        }
    }

    pub async fn read<T: Record>(&self, sql: Sql) -> Result<Vec<T>> {
        // Boxed, or every request that waits would carry the state of connecting and querying.
        Box::pin(async { self.readers.session().await?.end_with(sql).await }).await
    }

    pub async fn read_first<T: Record>(&self, sql: Sql) -> Result<Option<T>> {
        Ok(self.read(sql).await?.into_iter().next())
    }

    pub async fn finds_any(&self, sql: Sql) -> Result<bool> {
        Ok(self.read_first::<()>(sql).await?.is_some())
    }

    /// One statement, committed and synced.
    pub async fn write<T: Record>(&self, sql: Sql) -> Result<Vec<T>> {
        let attempt = || async {
            let mut session = self.writer.writing_session().await?;
            let rows = session.start_writing(&sql).await?;
            session.end();
            Ok(rows)
        };
        Box::pin(retrying(attempt)).await
    }

    /// As [`write`](Self::write), saying whether the statement returned a row.
    pub async fn writes_any(&self, sql: Sql) -> Result<bool> {
        Ok(!self.write::<()>(sql).await?.is_empty())
    }

    /// The whole transaction belongs inside [`retrying`], unless its client can simply ask again.
    pub async fn begin(&self) -> Result<Session> {
        let mut session = self.writer.writing_session().await?;
        let begin = match self.writer {
            // Under a plain BEGIN, a read and then a write fails if another process wrote between.
            Pool::Sqlite(..) => sql!("BEGIN IMMEDIATE"),
            Pool::Postgres(_) => sql!("BEGIN"),
        };
        session.start_writing::<()>(&begin).await?;
        Ok(session)
    }

    /// Fails if SQLite's disk was full at the last write, even if that write was small enough.
    pub fn check_room(&self) -> Result<()> {
        match &self.writer {
            Pool::Sqlite(_, disk) => disk.check_room(),
            Pool::Postgres(_) => Ok(()),
        }
    }

    /// Lets SQLite fold its log into the file.
    pub async fn close(&self) {
        for pool in [&self.readers, &self.writer] {
            if let Pool::Sqlite(pool, _) = pool {
                pool.close().await;
            }
        }
    }
}

impl Pool {
    async fn session(&self) -> Result<Session> {
        Ok(Session::new(match self {
            Self::Sqlite(pool, disk) => Connection::Sqlite(pool.acquire().await?, Arc::clone(disk)),
            Self::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        }))
    }

    async fn writing_session(&self) -> Result<Session> {
        let Self::Sqlite(pool, disk) = self else { return self.session().await };
        // Even opening a connection takes space.
        let mut connection = pool.acquire().await.map_err(Error::from);
        if let Err(error) = &connection {
            disk.take_note_of(error);
        }
        disk.adjust_reserve().await;
        if let Ok(connection) = &mut connection {
            disk.make_room(connection).await;
        }
        Ok(Session::new(Connection::Sqlite(connection?, Arc::clone(disk))))
    }
}
