//! Seeds for whatever is random.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A number below 2^53. The same seed repeats a result, unless the clock cuts the search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "u64")]
pub(crate) struct Seed(u64);

impl Seed {
    /// JavaScript's numbers are exact only below this.
    const END: u64 = 1 << 53;

    pub fn random() -> Self {
        Self(getrandom::u64().unwrap_or_else(|_| fastrand::u64(..)) % Self::END)
    }

    /// One of the many seeds that follow from another, through its [`rng`](Self::rng).
    pub fn drawn(rng: &mut fastrand::Rng) -> Self {
        Self(rng.u64(..Self::END))
    }

    /// What the games' public functions take.
    pub fn get(self) -> u64 {
        self.0
    }

    pub fn rng(self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.0)
    }
}

impl TryFrom<u64> for Seed {
    type Error = &'static str;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        if number < Self::END { Ok(Self(number)) } else { Err("a seed must be below 2^53") }
    }
}
