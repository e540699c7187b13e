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
        let trip = Trip::begin();
        let found = self.read_first(select).await?;
        Ok(found.map(|Arrived { row, at }| Arrived { row, at: trip.ended(at).time_of(arrived) }))
    }
}

/// A query that reads the database's clock.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    began: Instant,
    by_own_clock: Time,
}

impl Trip {
    pub fn begin() -> Self {
        Self { began: Instant::now(), by_own_clock: Time::now() }
    }

    pub fn ended(self, read: Time) -> ClockReading {
        ClockReading { trip: self, ended: Instant::now(), read }
    }
}

/// What the database's clock showed at some moment of a query.
#[derive(Clone, Copy)]
pub(crate) struct ClockReading {
    trip: Trip,
    ended: Instant,
    read: Time,
}

impl ClockReading {
    /// What it showed at another moment, before or after. The query's start and end bound that.
    /// This machine's clock says where in between, and can do no more harm if it is wrong.
    pub fn time_of(self, moment: Instant) -> Time {
        let since = |start: Instant| {
            Micros::from(moment.saturating_duration_since(start)).0
                - Micros::from(start.saturating_duration_since(moment)).0
        };
        let by_own_clock = self.trip.by_own_clock.0 + since(self.trip.began);
        Time(
            by_own_clock
                .clamp(self.read.0 + since(self.ended), self.read.0 + since(self.trip.began)),
        )
    }
}
