//! A puzzle in a text: a board in any format, and the limit that goes with it.

use std::str::FromStr;

use super::likeness::{first_move, has_brackets, has_tiles, is_like_data, starts_board};
use super::limit::{self, is_limit};
use super::window::Window;
use super::{brackets, plain, sixteen};
use crate::games::tile_loop::rules::Puzzle;
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Notes, Reader, is_title, only, read_all};

pub(crate) struct Boards;

impl Grammar for Boards {
    type Item = Puzzle;
    const NOUN: &'static str = "puzzle";

    fn recognise(first: &Line, rest: &Lines) -> Option<Reader<Puzzle>> {
        let starts = !first.is_empty() && (is_limit(first) || is_board(first, rest));
        starts.then_some(read_puzzle)
    }

    fn is_like_data(line: &Line) -> bool {
        is_like_data(line)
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

fn is_board(first: &Line, rest: &Lines) -> bool {
    starts_board(&mut Window::new(*first, rest.clone()))
}

/// The next line, if a board starts there.
fn peek_board<'a>(lines: &Lines<'a>) -> Option<Line<'a>> {
    let mut rest = lines.clone();
    rest.next().filter(|first| !is_limit(first) && is_board(first, &rest))
}

fn read_puzzle(lines: &mut Lines, notes: &mut Notes) -> Result<Puzzle, Invalid> {
    let start = lines.clone();
    let mut board = read_board(lines, notes);
    let has_line = start.up_to(lines).any(|line| is_limit(&line));
    let has_header = board.as_ref().is_ok_and(|puzzle| puzzle.max_moves().is_some());

    // Each limit that lies midway leaves the board under it in doubt, and so the next limit too.
    let mut owner = owner_of_next_limit(&start, lines, has_line, has_header);
    while let Some(Owner::Either(line)) = owner {
        board = board.and(Err(line.fault(
            "this limit could be for the board above or the one below; put a blank line between \
             it and the other board",
        )));
        let below = lines.clone();
        _ = read_board(lines, notes);
        owner = owner_of_next_limit(&below, lines, false, false);
    }
    if let Some(Owner::Above) = owner {
        lines.next();
    }
    with_limit(board?, start.up_to(lines), notes)
}

/// Reads a board, passing over a limit above it and any titles between the two.
fn read_board(lines: &mut Lines, notes: &mut Notes) -> Result<Puzzle, Invalid> {
    let mut stray = None;
    if let Some(limit) = lines.next_if(is_limit) {
        while peek_board(lines).is_none() {
            match lines.next() {
                Some(line) if is_limit(&line) => {}
                Some(line) if is_title(&line, is_like_data) => notes.title(&line),
                Some(line) => _ = stray.get_or_insert_with(|| Boards::complaint(&line)),
                None => return Err(stray.unwrap_or(limit.fault("this limit has no board"))),
            }
        }
    }
    let is_bracketed = lines.peek().is_some_and(|first| brackets::starts(&first));
    let board = if is_bracketed { brackets::read(lines) } else { plain::read(lines) };
    stray.map_or(board, Err)
}

/// Which board a limit under one is for.
enum Owner<'a> {
    Above,
    Below,
    Either(Line<'a>),
}

/// A limit goes with the nearer board. If they are as near, it goes with the one that lacks a
/// limit, as in what `generate` writes.
fn owner_of_next_limit<'a>(
    start: &Lines<'a>,
    end: &Lines<'a>,
    has_line: bool,
    has_header: bool,
) -> Option<Owner<'a>> {
    let mut rest = end.clone();
    let limit = rest.next_if(is_limit)?;
    let above = limit.number - start.up_to(end).last()?.number;
    let below = loop {
        if let Some(first) = peek_board(&rest) {
            break first.number - limit.number;
        }
        if rest.next().is_none_or(|line| is_limit(&line)) {
            return Some(Owner::Above);
        }
    };
    let mut lacks_header = || plain::read(&mut rest).is_ok_and(|next| next.max_moves().is_none());
    Some(if above < below {
        Owner::Above
    } else if below < above || has_line || (has_header && lacks_header()) {
        Owner::Below
    } else {
        Owner::Either(limit)
    })
}

/// Gives a board the limit that is among its lines.
fn with_limit(puzzle: Puzzle, block: Lines, notes: &mut Notes) -> Result<Puzzle, Invalid> {
    let mut limits = block.filter(is_limit);
    let Some(line) = limits.next() else { return Ok(puzzle) };
    let max_moves = limit::read(&line)?;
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
