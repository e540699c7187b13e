//! Exact counting, by whichever method suits the position.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};
use utoipa::ToSchema;

use super::effort::Effort;
use super::position::Position;
use super::tally::Tally;
use super::{enumeration, sweep};
use crate::search::{Budget, GaveUp};

/// Up to this much work, enumeration is quicker than any sweep.
const LITTLE_WORK: f64 = 250_000.0;
/// A sweep that needs so many bytes for each position of an enumeration takes about as long.
const BYTES_AS_QUICK: f64 = 50.0;

/// How the layouts were counted.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BattleshipMethod)]
#[non_exhaustive]
pub enum Method {
    /// Exactly, by placing ships and counting the last three by inclusion and exclusion.
    Enumeration,
    /// Exactly, by broken-profile dynamic programming.
    Sweep,
    /// As an estimate, by importance sampling.
    Sampling,
}

/// The count, and the method that made it.
pub(super) fn count(
    position: &Position,
    effort: Effort,
    budget: &Budget,
) -> Result<(Tally<u128>, Method), GaveUp> {
    let work = enumeration::work(position);
    if work > LITTLE_WORK {
        if position.lacks_room() {
            return Ok((Tally::default(), Method::Enumeration));
        }
        // Where enumeration will do, a sweep is worth a try only while it is the quicker.
        let in_reach = work <= effort.positions.min(enumeration::reach(position, budget));
        let bytes = if in_reach { (work * BYTES_AS_QUICK) as usize } else { usize::MAX };
        let swept = sweep::count(position, bytes.min(effort.sweep_bytes), budget);
        if swept.is_ok() || !in_reach {
            return Ok((swept?, Method::Sweep));
        }
    }
    Ok((enumeration::count(position, budget)?, Method::Enumeration))
}
