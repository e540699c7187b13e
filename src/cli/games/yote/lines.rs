//! Reading lines from a person or a program, with a limit on their length.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};

use crate::input::text::is_blank;

/// Room for the longest game.
const LONGEST_UGI_LINE: u64 = 1 << 20;

/// The next line with its ending, or `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead, longest: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let read = input.take(longest).read_until(b'\n', &mut bytes)? as u64;
    ensure!(read < longest, "a line may have up to {longest} bytes");
    Ok((read > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The same in lower case, with one space between words. No word of UGI or of the game depends on
/// its case.
pub(super) fn read_ugi_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let Some(line) = read_line(input, LONGEST_UGI_LINE)? else { return Ok(None) };
    let words: Vec<_> = line.split(is_blank).filter(|word| !word.is_empty()).collect();
    Ok(Some(words.join(" ").to_ascii_lowercase()))
}
