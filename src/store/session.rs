//! Running statements on one connection of either database.

use std::future::ready;
use std::sync::Arc;

use futures_util::TryStreamExt;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Connection as _, FromRow, Postgres, Sqlite};
use tokio::time::{Instant, timeout_at};

use super::disk::Disk;
use super::error::{Error, Fault, Result};
use super::limits::{CONNECTION_WAIT, STATEMENT_WAIT};
use super::sql::{Dialect, Insert, Param, Sql, sql};

/// What a row of either database can be read into: a struct that derives `FromRow`, or a tuple.
pub(super) trait Record:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send
{
}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send> Record for T {}

/// Takes each row as it comes. Were SQLite's rows gathered first, each connection's thread would
/// keep as much memory as its largest read.
trait Sink: Send {
    fn take_sqlite(&mut self, row: &SqliteRow) -> sqlx::Result<()>;
    fn take_postgres(&mut self, row: &PgRow) -> sqlx::Result<()>;
}

impl<T: Record> Sink for Vec<T> {
    fn take_sqlite(&mut self, row: &SqliteRow) -> sqlx::Result<()> {
        T::from_row(row).map(|record| self.push(record))
    }

    fn take_postgres(&mut self, row: &PgRow) -> sqlx::Result<()> {
        T::from_row(row).map(|record| self.push(record))
    }
}

/// The row of a statement that always gives one.
pub(super) fn only<T>(rows: Vec<T>) -> Result<T> {
    Ok(rows.into_iter().next().ok_or(sqlx::Error::RowNotFound)?)
}

pub(super) enum Connection {
    Sqlite(PoolConnection<Sqlite>, Arc<Disk>),
    Postgres(PoolConnection<Postgres>),
}

/// A connection in use. Unless its work ends well it is closed, which rolls back whatever was
/// open and leaves behind any state that made it fail.
pub(super) struct Session {
    /// Taken when the session ends.
    connection: Option<Connection>,
    /// While a statement runs, the moment at which we give up on it.
    deadline: Option<Instant>,
}

impl Session {
    pub fn new(connection: Connection) -> Self {
        Self { connection: Some(connection), deadline: None }
    }

    pub fn is_sqlite(&self) -> bool {
        matches!(self.connection, Some(Connection::Sqlite(..)))
    }

    pub async fn query<T: Record>(&mut self, sql: Sql) -> Result<Vec<T>> {
        let mut records = Vec::new();
        self.fetch(sql, &mut records).await?;
        Ok(records)
    }

    pub async fn execute(&mut self, sql: Sql) -> Result<()> {
        self.query::<()>(sql).await.map(drop)
    }

    pub async fn insert(&mut self, insert: &Insert, rows: Vec<Vec<Param>>) -> Result<()> {
        for statement in insert.statements(rows) {
            self.execute(statement).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        self.end_with::<()>(sql!("COMMIT")).await.map(drop)
    }

    /// Undoes the transaction, and unlike a drop keeps the connection.
    pub async fn roll_back(self) -> Result<()> {
        self.end_with::<()>(sql!("ROLLBACK")).await.map(drop)
    }

    /// Runs the session's last statement, and gives the connection back to its pool.
    pub async fn end_with<T: Record>(mut self, sql: Sql) -> Result<Vec<T>> {
        let rows = self.query(sql).await?;
        self.end();
        Ok(rows)
    }

    /// Gives the connection back to its pool. No transaction may be open.
    pub fn end(mut self) {
        self.connection = None;
    }

    /// Runs the statement that takes SQLite's one lock, asking for that again and again.
    ///
    /// SQLite's own wait soon asks only ten times a second, so a busy process could keep the lock
    /// from another for seconds.
    pub async fn start_writing<T: Record>(&mut self, sql: &Sql) -> Result<Vec<T>> {
        let is_sqlite = self.is_sqlite();
        let give_up_at = Instant::now() + CONNECTION_WAIT;
        loop {
            let outcome = self.query(sql.clone()).await;
            let is_locked = outcome.as_ref().is_err_and(|error| error.fault() == Fault::Locked);
            if !(is_sqlite && is_locked) || Instant::now() >= give_up_at {
                return outcome;
            }
        }
    }

    async fn fetch(&mut self, sql: Sql, sink: &mut dyn Sink) -> Result<()> {
        let connection = self.connection.as_mut().expect("the session has not ended");
        let deadline = Instant::now() + STATEMENT_WAIT;
        self.deadline = Some(deadline);
        let outcome = timeout_at(deadline, connection.fetch(sql, sink)).await;
        self.deadline = None;
        outcome.map_err(|_| Error::TimedOut)?
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        match self.connection.take() {
            None => {}
            Some(Connection::Sqlite(mut connection, _)) => connection.close_on_drop(),
            Some(Connection::Postgres(mut connection)) => {
                connection.close_on_drop();
                // The backend is still at work on a statement that was abandoned. It keeps its
                // place in the pool until it answers, or each such request would add a backend.
                if let Some(deadline) = self.deadline {
                    tokio::spawn(async move { timeout_at(deadline, connection.ping()).await });
                }
            }
        }
    }
}

impl Connection {
    async fn fetch(&mut self, sql: Sql, sink: &mut dyn Sink) -> Result<()> {
        // A generic function would need a page of trait bounds to say the same.
        macro_rules! fetch_all {
            ($connection:expr, $dialect:expr, $take:ident) => {{
                let (text, params) = sql.spell($dialect);
                let mut query = sqlx::query(AssertSqlSafe(text));
                for param in params {
                    query = match param {
                        Param::Text(text) => query.bind(text),
                        Param::Integer(number) | Param::Clock(number) => query.bind(number),
                    };
                }
                let rows = query.fetch(&mut **$connection);
                rows.try_for_each(|row| ready(sink.$take(&row))).await.map_err(Error::from)
            }};
        }
        match self {
            Self::Sqlite(sqlite, disk) => {
                let outcome = fetch_all!(sqlite, Dialect::Sqlite, take_sqlite);
                outcome.inspect_err(|error| disk.take_note_of(error))
            }
            Self::Postgres(pg) => fetch_all!(pg, Dialect::Postgres, take_postgres),
        }
    }
}
