//! Where a board ends, in a text that may hold more.
//!
//! Blank lines alone cannot say, as one may stand inside a grid. The tiles can: the next board
//! repeats them, while the rest of the same board has new ones.

use std::cmp::Reverse;

use super::endings::{Ending, Form, endings};
use super::rows::{
    LONGER_THAN_ROWS, are_alike, fits, is_column_heading, is_nearly_a_square, is_numbers, next_row,
};
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet, MOST_TILES};
use crate::input::Invalid;
use crate::input::text::{Line, Lines};

/// Decides between two endings of the same lines. An earlier field counts for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Plainness {
    is_at_a_break: bool,
    is_before_its_like: bool,
    /// How many tiles it has, if no other board follows.
    size_if_last: Option<usize>,
}

/// Whether a board starts here, right or not.
pub(super) fn starts(lines: &Lines) -> bool {
    let mut rest = lines.clone();
    let Some(first) = next_row(&mut rest) else { return false };
    let second = next_row(&mut rest.clone());
    if second.is_some_and(|second| is_column_heading(&first, &second)) {
        return false;
    }
    // Above a right board, a word is its title unless it fits as one more row.
    let is_row_above =
        |second| are_alike(&first, &second) && (fits(&first, &second) || endings(&rest).is_empty());
    let is_one_word = first.only_word().is_some();
    // A lone number may be the title of a game ID, or of rows in brackets.
    (is_numbers(&first) && (second.is_some() || !is_one_word))
        || second.is_some_and(is_row_above)
        || (is_one_word && is_nearly_a_square(&first))
        || !endings(lines).is_empty()
}

/// Takes the lines of a board, right or not.
pub(super) fn take<'a>(lines: &mut Lines<'a>) -> Result<Lines<'a>, Invalid> {
    let start = lines.clone();
    let ranked = |ending: Ending<'a>| Some((plainness(&start, &ending)?, ending.after));
    let mut ends: Vec<_> = endings(&start).into_iter().filter_map(ranked).collect();
    ends.sort_by_key(|(plainness, _)| Reverse(*plainness));
    *lines = match &ends[..] {
        [] => end_of_broken(&start),
        [(best, _), (second, _), ..] if best == second => {
            let first = start.peek().expect("a board starts here");
            pass_paragraph(&start, lines);
            while !is_at_a_break(&start, lines) {
                pass_paragraph(&start, lines);
            }
            let last = lines.next_number() - 1;
            return Err(first.fault(format!(
                "the tiles do not show where each board up to line {last} ends; put a blank line \
                 after each"
            )));
        }
        [(_, end), ..] => end.clone(),
    };
    Ok(start.up_to(lines))
}

/// `None` if what follows may be more of the same board.
fn plainness(start: &Lines, ending: &Ending) -> Option<Plainness> {
    let Ending { form, alphabet, tiles, ref after } = *ending;
    let is_at_a_break = is_at_a_break(start, after);
    let Some(next) = next_like_row(start, after) else {
        return Some(Plainness {
            is_at_a_break,
            is_before_its_like: false,
            size_if_last: Some(tiles),
        });
    };
    let followers = endings(&next);
    let is_before_a_broken_board = || {
        let ours = TileSet::of(alphabet, start.up_to(after));
        (form != Form::Grid || is_at_a_break)
            && ours.repeats(&TileSet::of(alphabet, paragraph(start, &next)))
    };
    if followers.is_empty() && !is_before_a_broken_board() {
        return None;
    }
    let is_before_its_like = followers.iter().any(|next| (next.form, next.tiles) == (form, tiles));
    Some(Plainness { is_at_a_break, is_before_its_like, size_if_last: None })
}

/// The place of the next line that could be a row of the board at `start`. It may be under one
/// other line, which is a title or a slip.
fn next_like_row<'a>(start: &Lines, place: &Lines<'a>) -> Option<Lines<'a>> {
    let mut under = place.clone();
    next_row(&mut under);
    [place.clone(), under].into_iter().find(|place| has_a_row_like(start, place))
}

/// Whether the line at `place` could be a row of the board at `start`.
fn has_a_row_like(start: &Lines, place: &Lines) -> bool {
    let rows = next_row(&mut start.clone()).zip(next_row(&mut place.clone()));
    rows.is_some_and(|(first, next)| are_alike(&first, &next))
}

/// Whether a blank line, a title or the end of the text comes next.
fn is_at_a_break(start: &Lines, place: &Lines) -> bool {
    let is_adjacent = |next: Line| next.number == place.next_number();
    !(has_a_row_like(start, place) && next_row(&mut place.clone()).is_some_and(is_adjacent))
}

/// Moves to the next break, or past as many lines as a board can have.
fn pass_paragraph(start: &Lines, lines: &mut Lines) {
    for _ in 0..MOST_TILES {
        if next_row(lines).is_none() || is_at_a_break(start, lines) {
            break;
        }
    }
}

fn paragraph<'a>(start: &Lines, place: &Lines<'a>) -> Lines<'a> {
    let mut end = place.clone();
    pass_paragraph(start, &mut end);
    place.up_to(&end)
}

/// Goes on to the first line that surely starts another board, so that no part of this one is
/// answered as a smaller board.
fn end_of_broken<'a>(start: &Lines<'a>) -> Lines<'a> {
    let mut rest = start.clone();
    let first = next_row(&mut rest).expect("a board starts here");
    let alphabet = Alphabet::of(tiles::words(&first));
    let mut seen = TileSet::of(alphabet, [first].into_iter());
    // That is more lines than any board has, with `n T`.
    for _ in 0..MOST_TILES + 2 {
        let Some(mut next) = next_like_row(start, &rest) else { break };
        let board = if is_at_a_break(start, &rest) {
            Some(right_board(&next, |_| true).unwrap_or_else(|| paragraph(start, &next)))
        } else {
            right_board(&next, |form| form != Form::Grid).or_else(|| long_line(&next, alphabet))
        };
        if board.is_some_and(|board| seen.repeats(&TileSet::of(alphabet, board))) {
            break;
        }
        let row = next_row(&mut next).expect("it was just seen");
        tiles::of(&row, alphabet).for_each(|tile| _ = seen.insert(tile));
        rest = next;
    }
    rest
}

/// The lines of the right board that starts here, if one of a wanted form does.
fn right_board<'a>(place: &Lines<'a>, is_wanted: fn(Form) -> bool) -> Option<Lines<'a>> {
    let ending = endings(place).into_iter().rfind(|ending| is_wanted(ending.form))?;
    Some(place.up_to(&ending.after))
}

/// The next line, if it could be a whole board.
fn long_line<'a>(place: &Lines<'a>, alphabet: Alphabet) -> Option<Lines<'a>> {
    let mut rest = place.clone();
    let is_long = tiles::of(&next_row(&mut rest)?, alphabet).count() >= LONGER_THAN_ROWS;
    is_long.then(|| place.up_to(&rest))
}
