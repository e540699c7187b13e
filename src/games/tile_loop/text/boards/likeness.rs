//! Telling a row, even a mistyped one, from a title.

use super::spans::{Form, Span, spans};
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet};
use super::window::{Kind, Row, Window};
use crate::games::tile_loop::text::shift::Shift;
use crate::input::text::Line;

/// Whether the window's first line starts a board, right or not.
pub(super) fn starts_board(window: &mut Window) -> bool {
    let first = window.row(0);
    if first.always_starts() || first.kind == Kind::Numbers {
        return true;
    }
    let second = window.get(1);
    if second.as_ref().is_some_and(|second| is_column_heading(&first, second)) {
        return false;
    }
    let is_lettered = first.kind == Kind::Letters && first.is_in_one_case();
    if (is_lettered && is_nearly_a_board(first.cells(Alphabet::Letters)))
        || !spans(window, 0).is_empty()
    {
        return true;
    }
    match &spans(window, 1)[..] {
        [] => second.is_some_and(|second| are_rows_of_letters(&first, &second)),
        below => below.iter().any(|board| may_be_row_of(&first, board)),
    }
}

/// Whether a line beside a right board could be one more row of it.
pub(super) fn may_be_row_of(row: &Row, board: &Span) -> bool {
    if board.form == Form::Counted {
        return false;
    }
    let cells = row.cells(board.alphabet);
    let has_its_shape = cells.len() == board.width && row.words == board.words;
    if has_its_shape && board.alphabet == Alphabet::Letters && row.kind != Kind::Text {
        return true;
    }

    // Its tiles would be the next ones after the board's, but for one slip.
    let next = board.tiles.highest() + 1..=board.tiles.highest() + 2 * board.width;
    let mut fitting = TileSet::default();
    fitting.extend(cells.iter().map(|cell| cell.filter(|&tile| next.contains(&(tile as usize)))));
    let is_short = |word: &str| word.chars().nth(2).is_none();
    match (cells.len() - fitting.len(), fitting.len()) {
        (0, _) => true,
        // `Puzzle 5` is a title even above a 2x2 board.
        (1, 1) => has_its_shape && row.line.words().all(is_short),
        (1, fitting) => fitting + 1 >= board.width,
        _ => false,
    }
}

/// Whether two lines look like the top of a grid of letters.
fn are_rows_of_letters(first: &Row, second: &Row) -> bool {
    let width = |row: &Row| row.cells(Alphabet::Letters).len();
    let is_lettered = |row: &Row| row.kind == Kind::Letters && row.is_in_one_case();
    is_lettered(first) && is_lettered(second) && width(first).abs_diff(width(second)) <= 1
}

/// A spreadsheet's `A,B,C,D`, above numbers.
fn is_column_heading(first: &Row, second: &Row) -> bool {
    let is_in_order = first.cells(Alphabet::Letters).iter().zip(0..).all(|(&at, i)| at == Some(i));
    is_in_order && second.kind == Kind::Numbers && first.words == second.words && first.words > 1
}

/// Whether three quarters of these letters are different ones from the start of the alphabet.
fn is_nearly_a_board(cells: &[Option<u32>]) -> bool {
    let mut early = TileSet::default();
    early.extend(cells.iter().map(|cell| cell.filter(|&tile| (tile as usize) < cells.len())));
    cells.len() >= 3 && 4 * early.len() >= 3 * cells.len()
}

/// Whether a line that starts no board has tiles, brackets or a move among its words.
pub(super) fn is_like_data(line: &Line) -> bool {
    has_tiles(line) || has_brackets(line) || first_move(line).is_some()
}

pub(super) fn has_tiles(line: &Line) -> bool {
    const SMALLEST_BOARD: usize = 4;
    const LONGER_THAN_WORDS: usize = 8;

    let mut run = 0;
    tiles::words(line).any(|word| {
        run = if Alphabet::Numbers.value(word).is_some() { run + 1 } else { 0 };
        let letters = Alphabet::Letters.cells(word).take(Alphabet::Letters.most_cells());
        let letters: Vec<_> = letters.map(|cell| Alphabet::Letters.value(cell)).collect();
        run == SMALLEST_BOARD || (letters.len() > LONGER_THAN_WORDS && is_nearly_a_board(&letters))
    })
}

pub(super) fn has_brackets(line: &Line) -> bool {
    line.text.contains("[[") || line.text.matches('[').count() != line.text.matches(']').count()
}

/// Leaves out `c1`, which is more often a column's heading.
pub(super) fn first_move<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.words().find(|word| !word.starts_with(['c', 'C']) && Shift::read(word, None).is_some())
}
