//! Where a board ends, in a text that may hold more.
//!
//! Blank lines alone cannot say, as one may stand inside a grid. The tiles can: the next board
//! repeats them, while the rest of the same board has new ones. Where they leave a doubt, the lines
//! on both sides are refused together, so that no part of a board is answered as a smaller one.

use super::likeness::may_be_row_of;
use super::spans::{Form, Span, spans};
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet};
use super::window::{Kind, Row, Window};
use crate::games::tile_loop::rules::Shape;
use crate::input::text::Lines;

/// How many lines of text are looked past, for more rows of the same board.
const MOST_TITLES: usize = 4;

/// The places after a board's lines.
pub(super) enum Extent<'a> {
    Right(Lines<'a>),
    Broken {
        /// The end of the lines that have the fault.
        faulty: Lines<'a>,
        /// The end of any boards after them whose own start is left in doubt.
        end: Lines<'a>,
    },
}

/// Measures the board that the window starts with.
pub(super) fn measure<'a>(window: &mut Window<'a>) -> Extent<'a> {
    let mut endings = Vec::new();
    for span in spans(window, 0) {
        endings.extend(ending(window, &span).map(|ending| (ending, span.end)));
    }
    endings.sort();
    match endings[..] {
        [.., (second, _), (best, _)] if second == best => measure_broken(window),
        [.., (_, end)] => Extent::Right(window.row(end - 1).after.clone()),
        [] => measure_broken(window),
    }
}

/// How plainly a board ends, for choosing between two that start on the same line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    gap: usize,
    is_followed_by_its_like: bool,
}

/// `None` if what follows may be more of the same board.
fn ending(window: &mut Window, span: &Span) -> Option<Ending> {
    let plain = Ending { gap: usize::MAX, is_followed_by_its_like: false };
    for at in span.end..=span.end + MOST_TITLES {
        let Some(row) = window.get(at).filter(|row| !row.always_starts()) else { break };
        let gap = if at == span.end { row.gap } else { usize::MAX };

        let mut followers = spans(window, at);
        if !followers.is_empty() {
            followers.retain(|next| is_clean_cut(span, gap, next));
            let is_followed_by_its_like = followers.iter().any(|next| next.form == span.form);
            return (!followers.is_empty()).then_some(Ending { gap, is_followed_by_its_like });
        }
        let is_numbers = span.alphabet == Alphabet::Numbers && row.kind == Kind::Numbers;
        if is_numbers || may_be_row_of(&row, span) {
            let broken = Piece::block(window, at, span.alphabet, span.least_gap);
            return broken.is_apart_from(span, gap).then_some(Ending { gap, ..plain });
        }
    }
    Some(plain)
}

/// Whether two right boards, with this gap between them, are surely what was meant.
fn is_clean_cut(above: &Span, gap: usize, below: &Span) -> bool {
    let is_looser_inside = gap == 0 && above.greatest_gap.max(below.greatest_gap) > 0;
    let is_row_of = |line: &Span, grid: &Span| {
        (line.form, grid.form) == (Form::OneLine, Form::Rows)
            && (line.alphabet, line.width) == (grid.alphabet, grid.width)
            && gap <= grid.least_gap
    };
    !(is_looser_inside || is_row_of(above, below) || is_row_of(below, above))
}

/// Lines that make no right board.
struct Piece {
    alphabet: Alphabet,
    tiles: TileSet,
    rows: usize,
}

impl Piece {
    fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, tiles: TileSet::default(), rows: 0 }
    }

    /// The rows from `start` on, up to a gap greater than `spacing`.
    fn block(window: &mut Window, start: usize, alphabet: Alphabet, spacing: usize) -> Self {
        let mut piece = Self::new(alphabet);
        piece.add(&window.row(start));
        for at in start + 1..start + Shape::LONGEST_SIDE {
            match window.get(at) {
                Some(row) if row.gap <= spacing && piece.may_take(&row) => piece.add(&row),
                _ => break,
            }
        }
        piece
    }

    fn add(&mut self, row: &Row) {
        let cells = row.cells(self.alphabet);
        // The two numbers of `n T` are no tiles.
        if self.rows == 1 && self.tiles.len() <= 2 && cells.len() != 2 {
            self.tiles = TileSet::default();
        }
        self.tiles.extend(cells.iter().copied());
        self.rows += 1;
    }

    fn may_take(&self, row: &Row) -> bool {
        let is_lettered = self.alphabet == Alphabet::Letters && row.kind == Kind::Letters;
        row.kind == Kind::Numbers || (is_lettered && (row.is_in_one_case() || row.gap == 0))
    }

    /// Whether it is a puzzle of its own, and no part of a right board that is this far from it.
    fn is_apart_from(&self, board: &Span, gap: usize) -> bool {
        if self.alphabet != board.alphabet {
            return gap > 0 || self.rows > 1;
        }
        // One row that repeats a grid's tiles is more likely a row given twice.
        let stands_alone = match board.form {
            Form::Rows => self.rows > 1 && gap > board.least_gap,
            Form::Counted => self.rows > 1 || self.tiles.len() > board.tiles.len().isqrt(),
            Form::OneLine => true,
        };
        stands_alone && self.tiles.repeats(&board.tiles)
    }

    /// Whether the lines from `start` on, which make no right board either, are another puzzle.
    fn is_apart_from_piece(&self, window: &mut Window, start: usize, gap: usize) -> bool {
        const LONGER_THAN_ROWS: usize = 8;
        let next = Self::block(window, start, self.alphabet, 0);
        let are_grids = gap > 0 && self.rows > 1 && next.rows > 1;
        let are_lines = self.rows == 1 && self.tiles.len() >= LONGER_THAN_ROWS;
        (are_grids || are_lines) && self.tiles.repeats(&next.tiles)
    }
}

/// Goes on to the first line that surely starts another puzzle.
fn measure_broken<'a>(window: &mut Window<'a>) -> Extent<'a> {
    let mut piece = Piece::new(likely_alphabet(window));
    let mut faulty = None;
    let mut taken = 0;
    let mut end = spans(window, 0).iter().map(|span| span.end).max().unwrap_or(1);
    loop {
        (taken..end).for_each(|at| piece.add(&window.row(at)));
        let after = window.row(end - 1).after.clone();
        window.forget_before(end);
        taken = end;

        let next = next_tiles(window, end, &piece).filter(|(at, boards)| {
            let gap = if *at == end { window.row(end).gap } else { usize::MAX };
            match &boards[..] {
                [] => !piece.is_apart_from_piece(window, *at, gap),
                boards => !boards.iter().any(|board| piece.is_apart_from(board, gap)),
            }
        });
        let Some((at, boards)) = next else {
            return Extent::Broken { faulty: faulty.unwrap_or_else(|| after.clone()), end: after };
        };
        if piece.rows > 1 && boards.iter().any(|board| piece.tiles.repeats(&board.tiles)) {
            faulty.get_or_insert(after);
        }
        end = boards.iter().map(|board| board.end).max().unwrap_or(at + 1);
    }
}

/// The next row that the piece might go on with, past any titles, and the boards that start there.
fn next_tiles(window: &mut Window, from: usize, piece: &Piece) -> Option<(usize, Vec<Span>)> {
    for at in from..=from + MOST_TITLES {
        let row = window.get(at).filter(|row| !row.always_starts())?;
        let boards = spans(window, at);
        if !boards.is_empty() || piece.may_take(&row) {
            return Some((at, boards));
        }
    }
    None
}

/// The first row of a board of letters may be all digits, so the second has a say.
fn likely_alphabet(window: &mut Window) -> Alphabet {
    let first = window.row(0);
    let second = window.get(1).filter(|row| row.words == first.words && !row.always_starts());
    let rows = [Some(first), second];
    let of_row = |row: &Row| match row.kind {
        Kind::Letters => Alphabet::of(tiles::words(&row.line)),
        _ => Alphabet::Numbers,
    };
    let is_lettered = rows.iter().flatten().any(|row| of_row(row) == Alphabet::Letters);
    if is_lettered { Alphabet::Letters } else { Alphabet::Numbers }
}
