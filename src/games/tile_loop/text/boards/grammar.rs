//! A puzzle in a text: a board in any format, and the limit that goes with it.

use std::str::FromStr;

use super::limit::{self, is_limit};
use super::rows::has_tiles;
use super::{brackets, extent, plain, sixteen};
use crate::games::tile_loop::rules::Puzzle;
use crate::games::tile_loop::text::shift::Shift;
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, MOST_UNREAD_LINES, Notes, Reader, is_title, only, read_all};

pub(crate) struct Boards;

impl Grammar for Boards {
    type Item = Puzzle;
    const NOUN: &'static str = "puzzle";

    fn recognise(first: &Line, lines: &Lines) -> Option<Reader<Puzzle>> {
        let starts = !first.is_empty() && (is_limit(first) || board_reader(lines).is_some());
        starts.then_some(read_puzzle)
    }

    fn is_like_data(line: &Line) -> bool {
        has_tiles(line) || has_brackets(line) || first_move(line).is_some()
    }

    fn complaint(line: &Line) -> Invalid {
        if let Some(fault) = sixteen::complaint(line) {
            return fault;
        }
        let found = quoted(line.text);
        let cause = if has_brackets(line) {
            format!("{found} has brackets, but does not open a board as [[2, 1], [3, 4]] does")
        } else if has_tiles(line) {
            format!("{found} has other words beside its tiles, which need a line of their own")
        } else if let Some(word) = first_move(line) {
            format!("{} is a move, but a puzzle has only tiles", quoted(word))
        } else {
            format!("{found} is not a row of tiles, such as 4 2 3 or DBC")
        };
        line.fault(format!("{cause}; a comment starts with #"))
    }
}

/// Reads one puzzle in any of the text formats, such as rows of numbers or letters, `n T` and the
/// tiles, or a Sixteen game ID. A line `max_moves 7` gives any of them a limit.
impl FromStr for Puzzle {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        only(read_all::<Boards>(text)).map(|(puzzle, _)| puzzle)
    }
}

type BoardReader = fn(&mut Lines) -> Result<Puzzle, Invalid>;

/// The reader of the board that starts at the next line, if one does.
fn board_reader(lines: &Lines) -> Option<BoardReader> {
    let first = lines.peek().filter(|first| !is_limit(first))?;
    if sixteen::starts(&first) {
        Some(sixteen::read)
    } else if brackets::starts(&first) {
        Some(brackets::read)
    } else {
        extent::starts(lines).then_some(plain::read)
    }
}

fn read_puzzle(lines: &mut Lines, notes: &mut Notes) -> Result<Puzzle, Invalid> {
    let start = lines.clone();
    let read_board = find_board(lines, notes)?;
    let mut board = read_board(lines);

    let has_header = board.as_ref().is_ok_and(|puzzle| puzzle.max_moves().is_some());
    let has_limit = has_header || start.up_to(lines).any(|line| is_limit(&line));
    while let Some((limit, read_next)) = take_limit_below(lines, has_limit) {
        // Neither board's limit is known, so neither is answered.
        _ = read_next(lines);
        board = board.and(Err(limit.fault(
            "this limit could be for the board above or the one below; put a blank line between \
             it and the other board",
        )));
    }
    limit::apply(board?, start.up_to(lines), notes)
}

/// Moves past any limit above a board, and any titles between the two.
fn find_board(lines: &mut Lines, notes: &mut Notes) -> Result<BoardReader, Invalid> {
    let first = lines.peek().expect("it was recognised");
    for _ in 0..MOST_UNREAD_LINES {
        if let Some(reader) = board_reader(lines) {
            return Ok(reader);
        }
        match lines.next_if(|line| is_limit(line) || is_title(line, Boards::is_like_data)) {
            Some(limit) if is_limit(&limit) => {}
            Some(title) => notes.title(&title),
            None => break,
        }
    }
    Err(first.fault("this limit has no board under it"))
}

/// Takes a limit under a board, unless it is the next board's. If it could be either's, this gives
/// it, with the reader of the next board.
fn take_limit_below<'a>(lines: &mut Lines<'a>, has_limit: bool) -> Option<(Line<'a>, BoardReader)> {
    let mut rest = lines.clone();
    let limit = rest.next_if(is_limit)?;
    let touches_above = limit.number == lines.next_number();
    let below = rest.peek().filter(|below| !is_limit(below));
    if below.is_some() && (has_limit || !touches_above) {
        return None;
    }
    *lines = rest;
    let touches_below = below?.number == lines.next_number();
    Some(limit).zip(board_reader(lines).filter(|_| touches_below))
}

fn has_brackets(line: &Line) -> bool {
    line.text.contains("[[") || line.text.matches('[').count() != line.text.matches(']').count()
}

/// Leaves out `c1`, which is more often a column's heading.
fn first_move<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.words().find(|word| !word.starts_with(['c', 'C']) && Shift::read(word, None).is_some())
}
