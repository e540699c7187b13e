//! Connections to SQLite.

use std::path::Path;
use std::str::FromStr;

use anyhow::ensure;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlitePool};

use super::disk::LOG_BYTES;
use super::limits::{CONNECTION_WAIT, READERS, WRITERS_LOCK_WAIT, pool_of, wait_for_locks};
use super::migrations;
use super::sql::Dialect;

const PAGE_BYTES: u64 = 4096;
/// With the readers', the page caches come to 22 MiB.
const WRITER_CACHE_KIB: u32 = 14 * 1024;
const READER_CACHE_KIB: u32 = 2 * 1024;

pub(super) struct Sqlite(SqliteConnectOptions);

impl Sqlite {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        ensure!(
            !url.contains(":memory:") && !url.contains("mode=memory"),
            "jobs need a database on disk, such as sqlite://solvery.db"
        );
        let options = SqliteConnectOptions::from_str(url)?
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS, a plain sync leaves the data in the drive's cache.
            .pragma("fullfsync", "on")
            .pragma("checkpoint_fullfsync", "on")
            .busy_timeout(CONNECTION_WAIT)
            .pragma("cache_size", format!("-{READER_CACHE_KIB}"))
            // What a sort or a new index needs beyond the cache goes to a file.
            .pragma("temp_store", "file")
            .pragma("wal_autocheckpoint", (LOG_BYTES / PAGE_BYTES).to_string())
            // A log that grew long behind a slow reader shrinks again.
            .pragma("journal_size_limit", (2 * LOG_BYTES).to_string())
            .disable_statement_logging();
        Ok(Self(options))
    }

    pub fn file(&self) -> &Path {
        self.0.get_filename()
    }

    pub async fn migrate(&self) -> anyhow::Result<()> {
        let mut connection = self.0.connect().await?;
        migrations::run(&mut connection, Dialect::Sqlite).await?;
        Ok(connection.close().await?)
    }

    pub fn writer(&self) -> SqlitePool {
        let options = self.0.clone().pragma("cache_size", format!("-{WRITER_CACHE_KIB}"));
        // The writer sorts nothing large. It only notes the pages that one statement changes, at
        // most a batch's, to undo it if need be. In a file, that would double the bytes written.
        let options = options.pragma("temp_store", "memory");
        let settings = pool_of(1)
            .test_before_acquire(false)
            .after_connect(|connection, _| Box::pin(wait_for_locks(connection, WRITERS_LOCK_WAIT)));
        settings.connect_lazy_with(options)
    }

    pub fn readers(&self) -> SqlitePool {
        pool_of(READERS).test_before_acquire(false).connect_lazy_with(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;

    async fn pragma(pool: &SqlitePool, name: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(format!("PRAGMA {name}"))).fetch_one(pool).await.unwrap()
    }

    #[tokio::test]
    async fn connections_sync_fully_and_keep_to_their_memory() {
        let folder = tempfile::tempdir().unwrap();
        let sqlite = Sqlite::new(&format!("sqlite://{}/a.db", folder.path().display())).unwrap();
        let mut cache_kib = 0;
        for pool in [sqlite.writer(), sqlite.readers()] {
            assert_eq!(pragma(&pool, "fullfsync").await, 1);
            assert_eq!(pragma(&pool, "checkpoint_fullfsync").await, 1);
            let connections = i64::from(pool.options().get_max_connections());
            cache_kib -= connections * pragma(&pool, "cache_size").await;
        }
        assert_eq!(cache_kib, 22 * 1024);
        assert_eq!(pragma(&sqlite.readers(), "temp_store").await, 1);
    }
}
