//! The limit on a request's lists.

use crate::input::Invalid;

/// The longest list of ships, shots or boards. A game has at most 256 strikes.
pub(super) const LONGEST_LIST: usize = 1000;

pub(super) fn check_length<T>(list: Option<&Vec<T>>, name: &str) -> Result<(), Invalid> {
    if list.is_none_or(|list| list.len() <= LONGEST_LIST) {
        return Ok(());
    }
    let detail = format!("there may be up to {LONGEST_LIST} {name}");
    Err(Invalid::new("too-large", detail).at(format!("/{name}")))
}
