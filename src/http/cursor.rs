//! The `next` of a page: where its list goes on, in a form that needs no escaping in a URL.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::problem::Problem;

pub(super) fn write(last: &impl Serialize) -> String {
    hex::encode(serde_json::to_vec(last).expect("it is plain data"))
}

pub(super) fn read<T: DeserializeOwned>(cursor: &str) -> Result<T, Problem> {
    let json = hex::decode(cursor).map_err(|_| Problem::bad_cursor())?;
    serde_json::from_slice(&json).map_err(|_| Problem::bad_cursor())
}

/// Cuts `found` down to a page. It was read with one more, which tells that a page follows.
pub(super) fn end_page<T, K: Serialize>(
    found: &mut Vec<T>,
    limit: u32,
    place_of: impl FnOnce(&T) -> K,
) -> Option<String> {
    let has_more = found.len() > limit as usize;
    found.truncate(limit as usize);
    found.last().filter(|_| has_more).map(|last| write(&place_of(last)))
}
