//! Why the store failed.

use std::sync::Arc;

/// Clones share the cause, since one failed commit is reported to every write in its group.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The database is away, refused a statement, or gave a row that cannot be read.
    #[error("the database failed: {0}")]
    Sql(#[source] Arc<sqlx::Error>),
    #[error("the database did not answer in time")]
    TimedOut,
    #[error("the task that writes to the database has ended")]
    WriterGone,
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(Arc::new(error))
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
