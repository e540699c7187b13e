//! Ids, times and JSON, and how they are kept in columns.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use sha2::{Digest, Sha256};

/// Keeps a type in a column of text or integers, through a conversion each way. A type that is only
/// ever read needs no `write`.
macro_rules! stored_as {
    ($type:ty => $column:ty, write: $write:expr, read: $read:expr) => {
        impl $crate::store::sql::ToParam for $type {
            const NULL: $crate::store::sql::Param = <$column as $crate::store::sql::ToParam>::NULL;

            fn to_param(&self) -> $crate::store::sql::Param {
                $crate::store::sql::ToParam::to_param(&$write(self))
            }
        }

        $crate::store::values::stored_as!($type => $column, read: $read);
    };
    ($type:ty => $column:ty, read: $read:expr) => {
        impl<D: sqlx::Database> sqlx::Type<D> for $type
        where
            $column: sqlx::Type<D>,
        {
            fn type_info() -> D::TypeInfo {
                <$column>::type_info()
            }

            fn compatible(found: &D::TypeInfo) -> bool {
                <$column>::compatible(found)
            }
        }

        impl<'r, D: sqlx::Database> sqlx::Decode<'r, D> for $type
        where
            $column: sqlx::Decode<'r, D>,
        {
            fn decode(value: D::ValueRef<'r>) -> Result<Self, sqlx::error::BoxDynError> {
                let read: fn($column) -> Result<Self, sqlx::error::BoxDynError> = $read;
                read(<$column>::decode(value)?)
            }
        }
    };
}
pub(super) use stored_as;

/// Sorts by age, and ends in 96 random bits.
pub(crate) fn new_id() -> String {
    static LAST: AtomicI64 = AtomicI64::new(0);
    let now = Time::now().0;
    // Ids of one microsecond still rise, so a batch keeps its order.
    let next = |last: i64| now.max(last + 1);
    let last = LAST.fetch_update(Relaxed, Relaxed, |last| Some(next(last))).unwrap_or(now);
    Time(next(last)).id_prefix() + &random_hex::<12>()
}

pub(super) fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    hex::encode(bytes)
}

/// Keys and seats are long and random, so a fast hash with no salt protects them.
pub(crate) fn hash_of(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// A moment, in microseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub i64);

stored_as!(Time => i64, write: |time: &Time| time.0, read: |micros| Ok(Time(micros)));

impl Time {
    pub fn now() -> Self {
        Self(jiff::Timestamp::now().as_microsecond())
    }

    pub fn elapsed(self) -> Micros {
        Micros((Self::now().0 - self.0).max(0))
    }

    pub fn unix_seconds(self) -> i64 {
        self.0 / 1_000_000
    }

    /// Ids that sort before this were made earlier.
    pub(super) fn id_prefix(self) -> String {
        format!("{:014x}", self.0.max(0))
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", jiff::Timestamp::from_microsecond(self.0).unwrap_or_default())
    }
}

/// A length of time, in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Micros(pub i64);

// A difference between the clocks of two machines can be below 0.
stored_as!(Micros => i64, write: |time: &Micros| time.0, read: |micros| Ok(Micros(micros.max(0))));

impl Micros {
    pub const DAY: Self = Self(24 * 3600 * 1_000_000);

    pub fn less(self, duration: Duration) -> Self {
        Self((self.0 - Self::from(duration).0).max(0))
    }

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

impl From<Micros> for Duration {
    fn from(Micros(micros): Micros) -> Self {
        Self::from_micros(micros.max(0) as u64)
    }
}

/// JSON that is passed on without being taken apart. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Json(Arc<RawValue>);

stored_as!(Json => String, write: Json::get, read: |text| Ok(RawValue::from_string(text)?.into()));

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        to_raw_value(value).expect("it is plain data").into()
    }

    pub fn get(&self) -> &str {
        self.0.get()
    }

    pub fn raw(&self) -> &RawValue {
        &self.0
    }
}

impl From<Box<RawValue>> for Json {
    fn from(raw: Box<RawValue>) -> Self {
        Self(raw.into())
    }
}

/// A `bool`, kept as 0 or 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flag(pub bool);

stored_as!(Flag => i64, write: |flag: &Flag| i64::from(flag.0), read: |bit| Ok(Flag(bit != 0)));

/// Optional text in a column that is part of a key, and so holds `''` for none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KeyText(pub Option<String>);

stored_as!(KeyText => String,
    write: |text: &KeyText| text.0.clone().unwrap_or_default(),
    read: |text| Ok(KeyText(Some(text).filter(|text| !text.is_empty())))
);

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
