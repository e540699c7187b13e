//! The embedded migrations, and bringing a database up to date with them.

use sqlx::migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Acquire, AssertSqlSafe, SqlSafeStr};

use super::sql::Dialect;

#[derive(rust_embed::Embed)]
#[folder = "migrations"]
struct Files;

/// Applies the migrations that the database lacks.
///
/// sqlx refuses a database that has applied a migration with another checksum. A binary that was
/// built from a Windows checkout recorded those of files with CRLF, so they are accepted too. They
/// are left as they are, so that such a binary can still open its database.
pub(super) async fn run<C>(connection: &mut C, dialect: Dialect) -> Result<(), MigrateError>
where
    C: Migrate,
    for<'c> &'c mut C: Acquire<'c, Connection = &'c mut C>,
{
    let mut migrations = embedded(dialect);
    loop {
        let mut migrator = Migrator::with_migrations(migrations.clone());
        // Migrations that it does not know are a newer release's, in a fleet being upgraded.
        let outcome = migrator.set_ignore_missing(true).run(&mut *connection).await;
        let Err(MigrateError::VersionMismatch(version)) = outcome else { return outcome };
        let untried = |migration: &&mut Migration| {
            migration.version == version && !migration.sql.as_str().contains('\r')
        };
        let Some(mismatched) = migrations.iter_mut().find(untried) else { return outcome };
        let text = mismatched.sql.as_str().replace('\n', "\r\n");
        *mismatched = migration(version, &mismatched.description, text);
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
