//! Lines that are nearly part of a grid, and what to say of them.

use super::fleet::is_fleet;
use super::line::{CELLS, HIDDEN, Part, is_drawn, items, letters};
use crate::input::text::{Line, quoted};

/// Whether a line is a row of cells in this format or another, with or without a clue.
pub(in crate::games::bimaru::text) fn is_like_a_row(line: &Line) -> bool {
    let is_underline = ['~', '_', '^'].iter().any(|sign| letters(line.text).all(|c| c == *sign));
    !is_underline && (is_drawn(line.text) || items(line.text).all(|item| CELLS.is_cell(item)))
}

/// Whether a comment is rather a row that starts with a ship cell, and has a slip in it.
pub(super) fn is_row_like_a_comment(line: &Line) -> bool {
    let count = |wanted: fn(char) -> bool| letters(line.raw).filter(|c| wanted(*c)).count();
    let signs = count(|c| !c.is_alphabetic() && CELLS.has(c));
    let is_banner = count(|c| c != '#') == 0;
    line.is_empty() && !is_banner && signs > 1 && 2 * signs >= count(|_| true)
}

/// The end of a sentence about a line that is nearly a grid's.
pub(in crate::games::bimaru::text) fn complaint(line: &Line) -> Option<String> {
    let why = if is_fleet(line) {
        "has no grid under it, and no other format takes such a line"
    } else if line.first_word().trim_end_matches(':').eq_ignore_ascii_case("ships") {
        "is not how a grid gives its fleet; write its lengths, as in Fleet: 4 3 3 2"
    } else if matches!(Part::of(line), Part::Clues(_)) {
        "looks like a grid's column clues, but no row that fits them follows, with a clue at one end"
    } else if is_like_a_row(line) {
        "looks like a grid's row, but needs its clue, or ?, at one end"
    } else {
        return Some(format!(
            "looks like clues, but {} is no number",
            quoted(slip_among_clues(line)?)
        ));
    };
    Some(why.into())
}

/// The one word of a line that is no clue, unless it starts the line as a keyword would.
fn slip_among_clues<'a>(line: &Line<'a>) -> Option<&'a str> {
    let is_clue = |word: &&str| word.parse() == Ok(HIDDEN) || word.parse::<u8>().is_ok();
    let mut slips = line.words().filter(|word| !is_clue(word));
    let slip = slips.next().filter(|_| slips.next().is_none())?;
    let is_keyword =
        line.text.starts_with(slip) && slip.chars().filter(|c| c.is_alphabetic()).count() > 1;
    (!is_keyword && line.words().filter(is_clue).count() > 1).then_some(slip)
}
