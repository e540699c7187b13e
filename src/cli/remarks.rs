//! Remarks on standard error.

use std::io::{self, Write};

/// Says something about an input, in one write, and even if standard error is closed.
pub(super) fn tell(name: &str, sentence: &str) {
    _ = io::stderr().write_all(format!("solvery: {name}: {sentence}\n").as_bytes());
}
