//! Ids, times and JSON, as they are stored and as they are sent.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::{Error, Result};

/// Sorts by age, and ends in 96 random bits.
pub(crate) fn new_id() -> String {
    static LAST: AtomicI64 = AtomicI64::new(0);
    let now = Time::now().0;
    let next = |last: i64| now.max(last + 1);
    let last = LAST.fetch_update(Relaxed, Relaxed, |last| Some(next(last))).unwrap_or(now);
    Time(next(last)).id_prefix() + &random_hex::<12>()
}

pub(super) fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    hex::encode(bytes)
}

/// A moment in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub(crate) struct Time(pub i64);

impl Time {
    pub fn now() -> Self {
        Self(jiff::Timestamp::now().as_microsecond())
    }

    pub fn elapsed(self) -> Micros {
        Micros((Self::now().0 - self.0).max(0))
    }

    /// Ids that sort before this were made earlier.
    pub(super) fn id_prefix(self) -> String {
        format!("{:014x}", self.0.max(0))
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3}", jiff::Timestamp::from_microsecond(self.0).unwrap_or_default())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Milliseconds, to the microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(as = Milliseconds, value_type = f64)]
pub(crate) struct Micros(pub i64);

impl Micros {
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

impl From<Duration> for Micros {
    /// Rounds up, so that no work takes no time.
    fn from(duration: Duration) -> Self {
        Self(i64::try_from(duration.as_nanos().div_ceil(1000)).unwrap_or(i64::MAX))
    }
}

impl Serialize for Micros {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0 as f64 / 1000.0)
    }
}

/// JSON that is passed on without being taken apart. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Json(Arc<RawValue>);

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        to_raw_value(value).expect("it is plain data").into()
    }

    pub fn get(&self) -> &str {
        self.0.get()
    }

    pub(super) fn read(text: String) -> Result<Self> {
        RawValue::from_string(text).map(Self::from).map_err(Error::new)
    }
}

impl From<Box<RawValue>> for Json {
    fn from(raw: Box<RawValue>) -> Self {
        Self(raw.into())
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_sort_in_the_order_they_were_made() {
        assert!((0..1000).map(|_| new_id()).is_sorted());
    }

    #[test]
    fn a_time_always_shows_its_milliseconds() {
        assert_eq!(Time(1_798_192_800_000_000).to_string(), "2026-12-25T10:00:00.000Z");
    }
}
