//! Reading lines from a person or a program, with a limit on their length.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};

/// For what a person types.
pub(super) const LONGEST_TYPED_LINE: u64 = 4096;

/// The next line with its ending, or `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead, longest: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.take(longest).read_until(b'\n', &mut bytes)? as u64;
    ensure!(read < longest, "a line may have up to {longest} bytes");
    Ok((read > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}
