//! Reading the lines of UGI.

use std::io::BufRead;

use anyhow::Result;

use crate::cli::typed::read_line;
use crate::input::text::is_blank;

/// Room for the longest game.
const LONGEST_UGI_LINE: u64 = 1 << 20;

/// The next line in lower case, with one space between words. No word of UGI or of the game depends
/// on its case.
pub(super) fn read_ugi_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let Some(line) = read_line(input, LONGEST_UGI_LINE)? else { return Ok(None) };
    let words: Vec<_> = line.split(is_blank).filter(|word| !word.is_empty()).collect();
    Ok(Some(words.join(" ").to_ascii_lowercase()))
}
