//! When a request arrived by the database's clock, which is the one that every process shares.

use std::ops::RangeInclusive;
use std::time::Instant;

use sqlx_macros::FromRow;

use super::database::Database;
use super::error::Result;
use super::session::Record;
use super::sql::{NOW, Sql, sql};
use super::values::{Micros, Time};

/// A row, and when the request that it was read for arrived.
#[derive(Debug, FromRow)]
pub(crate) struct Arrived<T> {
    #[sqlx(flatten)]
    pub row: T,
    pub at: Time,
}

/// A row whose clock runs.
pub(crate) trait Timed {
    /// From its start to its expiry.
    fn period(&self) -> RangeInclusive<Time>;
}

impl<T: Timed> Arrived<T> {
    pub fn is_late(&self) -> bool {
        *self.row.period().end() < self.at
    }

    /// Never 0, though SQLite's clock counts only whole milliseconds.
    pub fn elapsed(&self) -> Micros {
        Micros((self.at.0 - self.row.period().start().0).max(1))
    }
}

impl Database {
    /// `rest` is a `SELECT` of one row, less that first word. The time is when the request
    /// `arrived`, however long it has waited since.
    pub async fn read_on_arrival<T>(
        &self,
        rest: Sql,
        arrived: Instant,
    ) -> Result<Option<Arrived<T>>>
    where
        Arrived<T>: Record,
    {
        let select = sql!("SELECT ? AS at,", NOW).append(rest);
        let waited_before = Micros::from(arrived.elapsed());
        let by_own_clock = Time::now().0 - waited_before.0;
        let found = self.read_first(select).await?;
        let waited_after = Micros::from(arrived.elapsed());

        // The database read its clock at some moment of that query. This machine's clock says
        // which, and can do no harm beyond those bounds if it is wrong.
        Ok(found.map(|Arrived { row, at: Time(read_at) }| {
            let at = by_own_clock.clamp(read_at - waited_after.0, read_at - waited_before.0);
            Arrived { row, at: Time(at) }
        }))
    }
}
