//! The commands that are not operations.

use super::Extra;

pub(super) const EXTRAS: &[Extra] = &[];
