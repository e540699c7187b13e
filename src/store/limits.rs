//! How many connections a process has, and how long it waits on them.

use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::{AssertSqlSafe, Executor, SqliteConnection};

pub(super) const READERS: u32 = 4;

/// For a connection, and for SQLite's one lock.
pub(super) const CONNECTION_WAIT: Duration = Duration::from_secs(5);

/// How long SQLite's writer waits for the lock before its session asks again.
pub(super) const WRITERS_LOCK_WAIT: Duration = Duration::from_millis(3);

/// Postgres ends a statement after this long.
pub(super) const STATEMENT_TIMEOUT: Duration = Duration::from_secs(8);

/// Ends the wait for a database that has stopped answering. It is above [`STATEMENT_TIMEOUT`], so
/// that we never walk away from a Postgres that is still at work.
pub(super) const STATEMENT_WAIT: Duration = Duration::from_secs(10);

/// A connection to Postgres is tested as it comes back to its pool. One that is lent again this
/// soon is spared a second round trip: no server restarts so quickly.
pub(super) const TRUSTED_IDLE_TIME: Duration = Duration::from_millis(10);

pub(super) fn pool_of<D: sqlx::Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).acquire_timeout(CONNECTION_WAIT)
}

pub(super) async fn wait_for_locks(
    connection: &mut SqliteConnection,
    time: Duration,
) -> sqlx::Result<()> {
    let pragma = format!("PRAGMA busy_timeout = {}", time.as_millis());
    connection.execute(AssertSqlSafe(pragma)).await.map(drop)
}
