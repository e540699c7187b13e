//! Reads of many rows or of large ones, for which clients take turns.
//!
//! They get at most half of the connections, so a read of one small row never waits behind them.
//! Large rows are read alone, since a reply counts against the cap on memory only once it is made.

use std::sync::LazyLock;

use super::access::Visibility;
use super::database::Database;
use super::error::Result;
use super::limits::READERS;
use super::session::Record;
use super::sql::Sql;
use crate::ration::{Portion, Ration};

pub(super) const MOST_SMALL_BYTES: i64 = 256 << 10;
const AT_ONCE: usize = READERS as usize / 2;

/// One for the process, as its memory is.
static TURNS: LazyLock<Ration> = LazyLock::new(|| Ration::new(AT_ONCE));

impl Database {
    pub async fn read_many<T: Record>(&self, select: Sql, reader: &Visibility) -> Result<Vec<T>> {
        let _turn = take_turn(reader, 1).await;
        self.read(select).await
    }

    /// For rows that are known to have about so many `bytes` in all.
    pub async fn read_sized<T: Record>(
        &self,
        select: Sql,
        reader: &Visibility,
        bytes: i64,
    ) -> Result<Vec<T>> {
        let _turn = take_turn(reader, if bytes > MOST_SMALL_BYTES { AT_ONCE } else { 1 }).await;
        self.read(select).await
    }
}

/// Each key has a turn of its own, and all other readers share one.
async fn take_turn(reader: &Visibility, places: usize) -> Portion {
    TURNS.take(reader.only_owner().unwrap_or_default(), places).await
}
