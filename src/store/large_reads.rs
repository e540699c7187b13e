//! Reading large rows one read at a time.
//!
//! A reply counts against the cap on memory only once it has been made. This bounds what is on
//! its way there, and leaves the other connections to small reads.

use tokio::sync::Mutex;

use super::database::Database;
use super::error::Result;
use super::session::Record;
use super::sql::Sql;

pub(super) const MOST_SMALL_BYTES: i64 = 256 << 10;

/// One for the process, as its memory is.
static TURN: Mutex<()> = Mutex::const_new(());

impl Database {
    /// For rows that are known to have about so many `bytes` in all.
    pub async fn read_sized<T: Record>(&self, select: Sql, bytes: i64) -> Result<Vec<T>> {
        let _turn = if bytes > MOST_SMALL_BYTES { Some(TURN.lock().await) } else { None };
        self.read(select).await
    }
}
