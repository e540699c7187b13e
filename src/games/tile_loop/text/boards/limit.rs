//! The line `max_moves 7`, which gives a board in any format a limit.

use super::tiles::Alphabet;
use crate::input::Invalid;
use crate::input::text::{self, Line, quoted};

pub(super) const KEY: &str = "max_moves";

pub(super) fn is_limit(line: &Line) -> bool {
    after_key(line).is_some()
}

pub(super) fn read(line: &Line) -> Result<u32, Invalid> {
    let mut words = after_key(line).into_iter().flat_map(text::words);
    let limit = Alphabet::Numbers.read(words.next().unwrap_or_default(), line.number)?;
    match words.next() {
        Some(extra) => Err(line.fault(format!(
            "{} is left over after the limit; a comment starts with #",
            quoted(extra)
        ))),
        None => Ok(limit.value),
    }
}

fn after_key<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (key, rest) = line.text.trim_start_matches('"').split_at_checked(KEY.len())?;
    key.eq_ignore_ascii_case(KEY).then(|| rest.trim_start_matches([':', '=', ' ', '\t', '"']))
}
