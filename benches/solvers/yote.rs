//! Yote beside its peers.

use crate::Section;

pub const SECTIONS: &[Section] = &[];
