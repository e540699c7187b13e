//! A database of its own for each test.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row, SqliteConnection};
use tempfile::TempDir;

pub struct Database {
    pub url: String,
    pub folder: TempDir,
    /// On Postgres: the URL that it was created through, and its name.
    cluster: Option<(String, String)>,
}

impl Database {
    /// SQLite, and Postgres too if `TEST_DATABASE_URL` is set.
    pub fn each() -> impl Iterator<Item = Self> {
        let postgres = std::env::var("TEST_DATABASE_URL").into_iter().map(Self::postgres);
        [Self::sqlite()]
            .into_iter()
            .chain(postgres)
            .inspect(|database| println!("on {}", database.kind()))
    }

    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite://{}/test.db", folder.path().display()), folder, cluster: None }
    }

    fn postgres(cluster: String) -> Self {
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

    /// The ways in which this database can fail: each breaks it when given true, and mends it.
    pub fn faults(&self) -> Vec<Box<dyn Fn(bool) + '_>> {
        let Some((cluster, name)) = &self.cluster else {
            return vec![Box::new(|broken| {
                for (table, write) in
                    [("jobs", "INSERT"), ("jobs", "UPDATE"), ("readiness", "UPDATE")]
                {
                    self.sql(&match broken {
                        true => format!("CREATE TRIGGER {table}_{write} BEFORE {write} ON {table} BEGIN SELECT RAISE(ABORT, 'disk full'); END"),
                        false => format!("DROP TRIGGER {table}_{write}"),
                    });
                }
            })];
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
        }
    }
}

fn run(url: &str, statements: &str) -> Option<i64> {
    macro_rules! on {
        ($connection:ty, $url:expr) => {{
            let mut connection = <$connection>::connect($url).await.unwrap();
            let rows =
                sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut connection).await.unwrap();
            connection.close().await.unwrap();
            rows.last().and_then(|row| row.try_get(0).ok())
        }};
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        if url.starts_with("sqlite") {
            on!(SqliteConnection, &format!("{url}?mode=rwc"))
        } else {
            on!(PgConnection, url)
        }
    })
}
