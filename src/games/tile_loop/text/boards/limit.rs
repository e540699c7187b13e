//! The line `max_moves 7`, which gives a board in any format a limit.

use super::tiles::Alphabet;
use crate::games::tile_loop::rules::Puzzle;
use crate::input::text::{self, Line, Lines, quoted};
use crate::input::{Invalid, Notes};

pub(super) const KEY: &str = "max_moves";

pub(super) fn is_limit(line: &Line) -> bool {
    after_key(line).is_some()
}

/// Gives a board the limit that is among its lines.
pub(super) fn apply(puzzle: Puzzle, block: Lines, notes: &mut Notes) -> Result<Puzzle, Invalid> {
    let mut limits = block.filter(is_limit);
    let Some(line) = limits.next() else { return Ok(puzzle) };
    let max_moves = read(&line)?;
    if let Some(second) = limits.next() {
        let detail = format!("this board has a limit already, on line {}", line.number);
        return Err(second.fault(detail));
    }
    if let Some(overruled) = puzzle.max_moves().filter(|&limit| limit != max_moves) {
        let why = format!("as the T of `n T`, since this line makes the limit {max_moves}");
        notes.skipped(&Line::new(line.number, &overruled.to_string()), &why);
    }
    Ok(puzzle.with_max_moves(max_moves))
}

fn read(line: &Line) -> Result<u32, Invalid> {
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
    let is_key =
        [KEY, "max-moves", "max moves"].iter().any(|known| key.eq_ignore_ascii_case(known));
    is_key.then(|| rest.trim_start_matches([':', '=', ' ', '\t', '"']))
}
