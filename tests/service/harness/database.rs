//! A database of its own for each test.

use std::cell::RefCell;

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};
use tempfile::TempDir;
use tokio::runtime::Runtime;

pub struct Database {
    pub url: String,
    pub folder: TempDir,
    /// On Postgres: the URL that it was created through, and its name.
    cluster: Option<(String, String)>,
}

impl Database {
    /// SQLite, and Postgres too if `TEST_DATABASE_URL` is set.
    pub fn each() -> impl Iterator<Item = Self> {
        [Self::sqlite()]
            .into_iter()
            .chain(Self::postgres())
            .inspect(|database| println!("on {}", database.kind()))
    }

    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite://{}/test.db", folder.path().display()), folder, cluster: None }
    }

    /// Postgres alone, if `TEST_DATABASE_URL` is set.
    pub fn postgres() -> impl Iterator<Item = Self> {
        std::env::var("TEST_DATABASE_URL").into_iter().map(Self::create_in)
    }

    fn create_in(cluster: String) -> Self {
        let name = format!("solvery_test_{:x}", fastrand::u64(..));
        run(&cluster, &format!("CREATE DATABASE {name}"));
        let (address, options) = cluster.split_once('?').unwrap_or((&cluster, ""));
        let url = format!("{}/{name}?{options}", address.rsplit_once('/').unwrap().0);
        Self { url, folder: tempfile::tempdir().unwrap(), cluster: Some((cluster, name)) }
    }

    pub fn kind(&self) -> &'static str {
        if self.cluster.is_some() { "Postgres" } else { "SQLite" }
    }

    /// Runs statements, and gives the first value of the last row, if that is an integer.
    pub fn sql(&self, statements: &str) -> Option<i64> {
        run(&self.url, statements)
    }

    /// Runs statements in a transaction, which keeps its locks until it is dropped.
    pub fn hold(&self, statements: &str) -> Client {
        let mut client = Client::connect(&self.url);
        client.run(if self.cluster.is_some() { "BEGIN" } else { "BEGIN IMMEDIATE" });
        client.run(statements);
        client
    }

    /// On Postgres: the name of a new role that may log in and no more, and a URL for it.
    pub fn create_role(&self) -> (&str, String) {
        let (_, name) = self.cluster.as_ref().unwrap();
        self.sql(&format!("CREATE ROLE {name} LOGIN PASSWORD '{name}'"));
        (name, format!("{}&user={name}&password={name}", self.url))
    }

    /// On Postgres: copies one of the cluster's files into the test's folder.
    pub fn fetch_file(&self, name: &str) {
        let mut client = Client::connect(&self.url);
        let Link::Postgres(connection) = &mut client.link else { panic!("it is not Postgres") };
        let read = sqlx::query_scalar("SELECT pg_read_file($1)").bind(name).fetch_one(connection);
        let text: String = client.runtime.block_on(read).unwrap();
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// The ways in which this database can fail: each breaks it when given true, and mends it.
    pub fn faults(&self) -> Vec<Box<dyn Fn(bool) + '_>> {
        let Some((cluster, name)) = &self.cluster else {
            let lock = RefCell::new(None);
            let hold_lock = move |broken: bool| _ = lock.replace(broken.then(|| self.hold("")));
            return vec![Box::new(hold_lock)];
        };
        let alter = move |change: String, broken| {
            run(cluster, &format!("ALTER DATABASE {name} {change}"));
            if broken {
                run(
                    cluster,
                    &format!(
                        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
                    ),
                );
            }
        };
        vec![
            Box::new(move |broken: bool| alter(format!("ALLOW_CONNECTIONS {}", !broken), broken)),
            Box::new(move |broken| {
                alter(format!("SET default_transaction_read_only = {broken}"), broken)
            }),
        ]
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((cluster, name)) = &self.cluster {
            run(cluster, &format!("DROP DATABASE {name} WITH (FORCE)"));
            run(cluster, &format!("DROP ROLE IF EXISTS {name}"));
        }
    }
}

fn run(url: &str, statements: &str) -> Option<i64> {
    Client::connect(url).run(statements)
}

/// A test's own connection.
pub struct Client {
    link: Link,
    runtime: Runtime,
}

enum Link {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
    Closed,
}

impl Client {
    fn connect(url: &str) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let link = runtime.block_on(async {
            if url.starts_with("sqlite") {
                Link::Sqlite(SqliteConnection::connect(&format!("{url}?mode=rwc")).await.unwrap())
            } else {
                Link::Postgres(PgConnection::connect(url).await.unwrap())
            }
        });
        Self { link, runtime }
    }

    fn run(&mut self, statements: &str) -> Option<i64> {
        macro_rules! on {
            ($connection:expr) => {{
                let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all($connection);
                self.runtime.block_on(rows).unwrap().last().and_then(|row| row.try_get(0).ok())
            }};
        }
        match &mut self.link {
            Link::Sqlite(connection) => on!(connection),
            Link::Postgres(connection) => on!(connection),
            Link::Closed => unreachable!(),
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = match std::mem::replace(&mut self.link, Link::Closed) {
            Link::Sqlite(connection) => self.runtime.block_on(connection.close()),
            Link::Postgres(connection) => self.runtime.block_on(connection.close()),
            Link::Closed => Ok(()),
        };
    }
}
