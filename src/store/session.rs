//! Running statements on one connection of either database.

use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, FromRow, Postgres, Sqlite};

use super::error::{Error, Result};
use super::sql::{Dialect, Insert, Param, Sql, sql};

/// Ends the wait for a database that has stopped answering.
const STATEMENT_WAIT: Duration = Duration::from_secs(10);

/// What a row of either database can be read into: a struct that derives `FromRow`, or a tuple.
pub(super) trait Record:
    for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow>
{
}

impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow>> Record for T {}

pub(super) enum Rows {
    Sqlite(Vec<SqliteRow>),
    Postgres(Vec<PgRow>),
}

impl Rows {
    pub fn read<T: Record>(self) -> Result<Vec<T>> {
        let records: sqlx::Result<_> = match self {
            Self::Sqlite(rows) => rows.iter().map(T::from_row).collect(),
            Self::Postgres(rows) => rows.iter().map(T::from_row).collect(),
        };
        Ok(records?)
    }
}

/// The row of a statement that always gives one.
pub(super) fn only<T>(rows: Vec<T>) -> Result<T> {
    Ok(rows.into_iter().next().ok_or(sqlx::Error::RowNotFound)?)
}

pub(super) enum Connection {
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
    pub fn new(connection: Connection) -> Self {
        Self { connection, ended_well: false }
    }

    pub async fn query<T: Record>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.fetch(sql).await?.read()
    }

    pub async fn execute(&mut self, sql: Sql) -> Result<()> {
        self.fetch(sql).await.map(drop)
    }

    pub async fn insert(&mut self, insert: &Insert, rows: Vec<Vec<Param>>) -> Result<()> {
        for statement in insert.statements(rows) {
            self.execute(statement).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        self.end_with(sql!("COMMIT")).await.map(drop)
    }

    /// Runs the session's last statement, and gives the connection back to its pool.
    pub async fn end_with(mut self, sql: Sql) -> Result<Rows> {
        let rows = self.fetch(sql).await?;
        self.ended_well = true;
        Ok(rows)
    }

    async fn fetch(&mut self, sql: Sql) -> Result<Rows> {
        // A generic function would need a page of trait bounds to say the same.
        macro_rules! fetch_all {
            ($connection:expr, $dialect:expr) => {{
                let (text, params) = sql.spell($dialect);
                let mut query = sqlx::query(AssertSqlSafe(text));
                for param in params {
                    query = match param {
                        Param::Text(text) => query.bind(text),
                        Param::Integer(number) | Param::Clock(number) => query.bind(number),
                    };
                }
                let rows = query.fetch_all(&mut **$connection);
                tokio::time::timeout(STATEMENT_WAIT, rows).await.map_err(|_| Error::TimedOut)??
            }};
        }
        Ok(match &mut self.connection {
            Connection::Sqlite(sqlite) => Rows::Sqlite(fetch_all!(sqlite, Dialect::Sqlite)),
            Connection::Postgres(pg) => Rows::Postgres(fetch_all!(pg, Dialect::Postgres)),
        })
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
