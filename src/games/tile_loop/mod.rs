//! Tile loop.

use super::Entry;

pub(super) const OPERATIONS: &[Entry] = &[];
