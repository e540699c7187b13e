//! Connections to Postgres.

use std::time::Duration;

use anyhow::Context;
use sqlx::{ConnectOptions, Connection, Executor, PgConnection, PgPool};

use super::limits::{READERS, STATEMENT_TIMEOUT, TRUSTED_IDLE_TIME, pool_of};
use super::migrations;
use super::postgres_url::{PostgresUrl, Target};
use super::sql::Dialect;

pub(super) struct Postgres(PostgresUrl);

impl Postgres {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        PostgresUrl::read(url).map(Self)
    }

    /// On a connection of its own, since a migration may take as long as it needs.
    pub async fn migrate(&self) -> anyhow::Result<()> {
        let connecting = tokio::time::timeout(self.0.connect_timeout, self.0.options.connect());
        let mut connection = connecting.await.context("the server did not answer in time")??;
        prepare(&mut connection, self.0.target).await?;
        // While a migration waits for a table, every other process's statements queue behind it.
        // It waits for more than the second after which an autovacuum gives way.
        connection.execute("SET lock_timeout = '2s'").await?;
        migrations::run(&mut connection, Dialect::Postgres).await?;
        Ok(connection.close().await?)
    }

    pub fn writer(&self) -> PgPool {
        self.pool(1)
    }

    /// With one more connection, which listens.
    pub fn readers(&self) -> PgPool {
        self.pool(READERS + 1)
    }

    fn pool(&self, size: u32) -> PgPool {
        let target = self.0.target;
        let settings = pool_of(size).after_connect(move |connection, _| {
            Box::pin(async move {
                prepare(connection, target).await?;
                limit_statements(connection).await
            })
        });
        let settings = settings.test_before_acquire(false).before_acquire(|connection, state| {
            Box::pin(async move { Ok(is_alive(connection, state.idle_for).await) })
        });
        settings.connect_lazy_with(self.0.options.clone())
    }
}

async fn is_alive(connection: &mut PgConnection, idle_for: Duration) -> bool {
    idle_for <= TRUSTED_IDLE_TIME || connection.ping().await.is_ok()
}

async fn prepare(connection: &mut PgConnection, target: Target) -> sqlx::Result<()> {
    check_target(connection, target).await?;
    // The store's statements are written for this level, whatever the server's default.
    connection.execute("SET default_transaction_isolation = 'read committed'").await?;
    // A process that is frozen in a transaction would otherwise hold its locks for ever.
    connection.execute("SET idle_in_transaction_session_timeout = '5s'").await?;
    Ok(())
}

async fn check_target(connection: &mut PgConnection, target: Target) -> sqlx::Result<()> {
    let is_wanted = match target {
        Target::Any => return Ok(()),
        Target::Primary => "SELECT NOT pg_is_in_recovery()",
        Target::ReadWrite => "SELECT current_setting('transaction_read_only') = 'off'",
    };
    if sqlx::query_scalar(is_wanted).fetch_one(connection).await? {
        return Ok(());
    }
    let fault = "the server is read-only, which target_session_attrs rules out";
    Err(sqlx::Error::Configuration(fault.into()))
}

/// Keeps a backend from waiting for a lock long after its answer is wanted.
async fn limit_statements(connection: &mut PgConnection) -> sqlx::Result<()> {
    // A shorter limit, from the URL or the role, stands.
    let set_timeout = "SELECT set_config(name, $1::text, false) FROM pg_settings \
         WHERE name = 'statement_timeout' AND setting::bigint NOT BETWEEN 1 AND $1";
    let milliseconds = STATEMENT_TIMEOUT.as_millis() as i64;
    sqlx::query(set_timeout).bind(milliseconds).execute(&mut *connection).await?;

    match connection.execute("SET client_connection_check_interval = '1s'").await {
        // Servers before version 14, and those on Windows, refuse it.
        Ok(_) | Err(sqlx::Error::Database(_)) => Ok(()),
        Err(error) => Err(error),
    }
}
