//! Why the store failed, and what can be done about it.

use std::sync::Arc;

use sqlx::postgres::PgDatabaseError;
use sqlx::sqlite::SqliteError;

/// Clones share the cause, since an outage is reported to every write of a group.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The database is away, refused a statement, or gave a row that cannot be read.
    #[error("the database failed: {0}")]
    Sql(#[source] Arc<sqlx::Error>),
    #[error("the database did not answer in time")]
    TimedOut,
    #[error("the database's disk is full")]
    DiskFull,
    #[error("the task that talks to the database has ended")]
    WriterGone,
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(Arc::new(error))
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The write can never succeed as it is: its data is bad or too large, or breaks a constraint.
    /// Any other fault may pass.
    pub fn is_permanent(&self) -> bool {
        self.fault() == Fault::BadData
    }

    pub(super) fn fault(&self) -> Fault {
        match self {
            Self::Sql(error) => Fault::of(error),
            Self::DiskFull => Fault::NoSpace,
            Self::TimedOut | Self::WriterGone => Fault::Outage,
        }
    }
}

/// The kinds of failure that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// The database is away, slow or read-only. A commit that fails so may yet have been made,
    /// whereas after any other fault nothing has been written.
    Outage,
    /// Someone else held a lock for longer than we wait.
    Locked,
    /// Postgres rolled the transaction back for another's sake, and invites us to repeat it.
    Conflict,
    /// SQLite could not make a file longer.
    NoSpace,
    /// The role lacks a privilege.
    Forbidden,
    BadData,
    /// The database refused a statement for a reason that we do not know, and that may pass.
    Unknown,
}

impl Fault {
    pub fn of(error: &sqlx::Error) -> Self {
        use sqlx::Error::{ColumnDecode, Database, Decode, Encode};
        match error {
            Database(refusal) => match refusal.try_downcast_ref() {
                Some(refusal) => Self::of_postgres(refusal),
                None => refusal.try_downcast_ref().map_or(Self::Outage, Self::of_sqlite),
            },
            Encode(_) | Decode(_) | ColumnDecode { .. } => Self::BadData,
            _ => Self::Outage,
        }
    }

    /// See <https://www.postgresql.org/docs/current/errcodes-appendix.html>.
    fn of_postgres(refusal: &PgDatabaseError) -> Self {
        // A server that awaits a vacuum against wraparound gives the code for oversized values.
        if matches!(refusal.routine(), Some("GetNewTransactionId" | "GetNewMultiXactId")) {
            return Self::Outage;
        }
        match refusal.code() {
            "40001" | "40P01" => Self::Conflict,
            "55P03" => Self::Locked,
            // The second is for a role that can see no schema.
            "42501" | "3F000" => Self::Forbidden,
            // Raised by a trigger, which is a constraint by other means.
            "P0001" => Self::BadData,
            code => match code.get(..2).unwrap_or_default() {
                // Data, constraints and limits on size.
                "22" | "23" | "54" => Self::BadData,
                // The connection, the transaction's state, logging in, resources and the server.
                "08" | "25" | "40" | "28" | "3D" | "53" | "55" | "57" | "58" | "XX" => Self::Outage,
                _ => Self::Unknown,
            },
        }
    }

    /// See <https://sqlite.org/rescode.html>.
    fn of_sqlite(refusal: &SqliteError) -> Self {
        const ERROR: u32 = 1;
        const BUSY: u32 = 5;
        const FULL: u32 = 13;
        const TOOBIG: u32 = 18;
        const CONSTRAINT: u32 = 19;
        const MISMATCH: u32 = 20;
        const IOERR_WRITE: u32 = 778;
        const IOERR_SHMSIZE: u32 = 4874;

        let code = sqlx::error::DatabaseError::code(refusal);
        let extended: u32 = code.and_then(|code| code.parse().ok()).unwrap_or_default();
        match extended & 0xff {
            FULL => Self::NoSpace,
            // A quota, or a limit on the size of files, shows only as a failed write.
            _ if matches!(extended, IOERR_WRITE | IOERR_SHMSIZE) => Self::NoSpace,
            BUSY => Self::Locked,
            TOOBIG | CONSTRAINT | MISMATCH => Self::BadData,
            ERROR => Self::Unknown,
            _ => Self::Outage,
        }
    }
}
