//! The embedded migrations, and bringing a database up to date with them.

use std::time::{Duration, Instant};

use sqlx::migrate::{AppliedMigration, Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Acquire, AssertSqlSafe, SqlSafeStr};

use super::error::Fault;
use super::sql::Dialect;

/// Where sqlx records the migrations that it has applied.
const LEDGER: &str = "_sqlx_migrations";
/// How long start-up goes on trying after a fault, unless that is a lock.
const PATIENCE: Duration = Duration::from_secs(3);
/// Lets the statements that queued behind a waiting migration through.
const PAUSE_AFTER_A_LOCK: Duration = Duration::from_secs(1);

#[derive(rust_embed::Embed)]
#[folder = "migrations"]
struct Files;

/// Repeats `migrate`, which connects and calls [`run`], for as long as a lock is in its way.
///
/// Other faults are borne for a moment: the server may be starting, and SQLite has no lock for
/// migrations, so a process that loses the race fails and must look again.
pub(super) async fn patiently<F>(migrate: impl Fn() -> F) -> anyhow::Result<()>
where
    F: Future<Output = anyhow::Result<()>>,
{
    let mut give_up_at = Instant::now() + PATIENCE;
    let mut has_warned = false;
    loop {
        let Err(error) = migrate().await else { return Ok(()) };
        match error.chain().find_map(|cause| cause.downcast_ref()).map(Fault::of) {
            Some(Fault::Locked | Fault::Conflict) => {
                if !std::mem::replace(&mut has_warned, true) {
                    tracing::warn!("waiting for a lock, to migrate the database");
                }
                tokio::time::sleep(PAUSE_AFTER_A_LOCK).await;
                give_up_at = Instant::now() + PATIENCE;
            }
            _ if Instant::now() >= give_up_at => return Err(error),
            // At random, so that processes that collided do not collide again.
            _ => tokio::time::sleep(Duration::from_millis(fastrand::u64(20..200))).await,
        }
    }
}

/// Applies the migrations that the database lacks. If it lacks none, this only reads.
pub(super) async fn run<C>(connection: &mut C, dialect: Dialect) -> anyhow::Result<()>
where
    C: Migrate,
    for<'c> &'c mut C: Acquire<'c, Connection = &'c mut C>,
{
    // A new database has no ledger. Any other fault will stop the migrator too.
    let applied = connection.list_applied_migrations(LEDGER).await.unwrap_or_default();
    let mut migrations = Vec::new();
    let mut is_current = true;
    for migration in embedded(dialect) {
        let record = applied.iter().find(|record| record.version == migration.version);
        is_current &= record.is_some();
        migrations.push(match record {
            Some(record) => as_applied(migration, record)?,
            None => migration,
        });
    }
    // The migrator would take a lock and ask to create its ledger, which not every role may.
    if is_current && connection.dirty_version(LEDGER).await?.is_none() {
        return Ok(());
    }
    let mut migrator = Migrator::with_migrations(migrations);
    // Migrations that it does not know are a newer release's, in a fleet being upgraded.
    migrator.set_ignore_missing(true).run(connection).await.map_err(with_advice)
}

/// The migration with the line endings that it was applied with.
///
/// A binary that was built from a Windows checkout recorded the checksums of files with CRLF. They
/// are left as they are, so that such a binary can still open its database.
fn as_applied(with_lf: Migration, record: &AppliedMigration) -> Result<Migration, MigrateError> {
    let text = with_lf.sql.as_str().replace('\n', "\r\n");
    let with_crlf = migration(with_lf.version, &with_lf.description, text);
    let same = [with_lf, with_crlf].into_iter().find(|one| one.checksum == record.checksum);
    same.ok_or(MigrateError::VersionMismatch(record.version))
}

fn with_advice(error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _)
            if Fault::of(&cause) == Fault::Forbidden =>
        {
            anyhow::anyhow!(
                "the database needs migrating, or this role may not read {LEDGER}; run \
                 `solvery keys list` once as the role that owns the tables, and grant this one \
                 their use ({cause})"
            )
        }
        error => error.into(),
    }
}

/// Each file is named `VERSION_DESCRIPTION.sql`.
fn embedded(dialect: Dialect) -> Vec<Migration> {
    let folder = match dialect {
        Dialect::Sqlite => "sqlite/",
        Dialect::Postgres => "postgres/",
    };
    let mut migrations = Vec::new();
    for path in Files::iter() {
        let name = path.strip_prefix(folder).and_then(|name| name.strip_suffix(".sql"));
        let Some(name) = name else { continue };
        let (version, description) = name.split_once('_').expect("a migration is well named");
        let version = version.parse().expect("a migration is well named");
        let file = Files::get(&path).expect("it was listed");
        // Whatever tool unpacked the source, every build records the same checksums.
        let text = String::from_utf8_lossy(&file.data).replace("\r\n", "\n");
        migrations.push(migration(version, &description.replace('_', " "), text));
    }
    migrations
}

fn migration(version: i64, description: &str, text: String) -> Migration {
    let description = description.to_owned().into();
    let sql = AssertSqlSafe(text).into_sql_str();
    let outside_a_transaction = false;
    Migration::new(version, description, MigrationType::Simple, sql, outside_a_transaction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_databases_have_the_same_migrations() {
        let names = |dialect| -> Vec<_> {
            embedded(dialect).into_iter().map(|one| (one.version, one.description)).collect()
        };
        assert!(names(Dialect::Sqlite).contains(&(1, "initial".into())));
        assert_eq!(names(Dialect::Sqlite), names(Dialect::Postgres));
    }
}
