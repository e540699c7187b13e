//! The ways in which some lines start with a right board.

use super::tile_set::TileSet;
use super::tiles::{Alphabet, side_of_square};
use super::window::{Kind, Row, Window};
use crate::games::tile_loop::rules::Shape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A row on each line.
    Rows,
    /// A square on one line.
    OneLine,
    /// `n T` or a game ID, which say how many tiles follow.
    Counted,
}

/// Lines that hold all the tiles of a board, each once.
#[derive(Clone)]
pub(super) struct Span {
    pub form: Form,
    pub alphabet: Alphabet,
    pub tiles: TileSet,
    /// The index of the row after it.
    pub end: usize,
    /// How many cells, and how many words, its first line has.
    pub width: usize,
    pub words: usize,
    /// The least and the greatest gap between its rows. Only for [`Form::Rows`] do they matter.
    pub least_gap: usize,
    pub greatest_gap: usize,
}

impl Span {
    fn new(form: Form, alphabet: Alphabet, first: &Row, start: usize) -> Self {
        Self {
            form,
            alphabet,
            tiles: TileSet::default(),
            end: start,
            width: first.cells(alphabet).len(),
            words: first.words,
            least_gap: 0,
            greatest_gap: 0,
        }
    }

    /// Adds a line, and says whether each of its cells held a new tile.
    fn add(&mut self, cells: &[Option<u32>]) -> bool {
        self.end += 1;
        cells.iter().all(|&cell| self.tiles.insert(cell))
    }

    fn is_complete(&self) -> bool {
        self.tiles.is_complete(self.alphabet)
    }
}

/// There may be several, as the first rows of a board can be a board too. Each search ends at the
/// first repeated tile, so none goes further than the largest board.
pub(super) fn spans(window: &mut Window, start: usize) -> Vec<Span> {
    let Some(first) = window.get(start) else { return Vec::new() };
    let mut spans = Vec::from_iter(counted(window, &first, start));
    if !first.always_starts() {
        for alphabet in Alphabet::BOTH {
            spans.extend(one_line(alphabet, &first, start));
            spans.extend(rows(window, Span::new(Form::Rows, alphabet, &first, start)));
        }
    }
    spans
}

fn one_line(alphabet: Alphabet, row: &Row, start: usize) -> Option<Span> {
    let cells = row.cells(alphabet);
    let side = side_of_square(cells.len())?;
    let is_plain = match alphabet {
        // Between blanks, they could be the start of `n T` and its tiles.
        Alphabet::Numbers => row.is_list,
        Alphabet::Letters => [1, side, cells.len()].contains(&row.words),
    };
    let mut span = Span::new(Form::OneLine, alphabet, row, start);
    (is_plain && span.add(cells) && span.is_complete()).then_some(span)
}

fn rows(window: &mut Window, mut span: Span) -> Vec<Span> {
    let mut found = Vec::new();
    if !Shape::SIDES.contains(&span.width) {
        return found;
    }
    for height in 1..=Shape::LONGEST_SIDE {
        let Some(row) = window.get(span.end).filter(|row| !row.always_starts()) else { break };
        let cells = row.cells(span.alphabet);
        if cells.len() != span.width || !span.add(cells) {
            break;
        }
        if height > 1 {
            span.least_gap = if height == 2 { row.gap } else { span.least_gap.min(row.gap) };
            span.greatest_gap = span.greatest_gap.max(row.gap);
            found.extend(span.is_complete().then(|| span.clone()));
        }
    }
    found
}

fn counted(window: &mut Window, first: &Row, start: usize) -> Option<Span> {
    let (mut header, count) = match first.kind {
        Kind::GameId { cells } => (0, cells),
        Kind::Numbers => {
            let side = first.cells(Alphabet::Numbers)[0]? as usize;
            (2, Shape::new(side, side)?.cells())
        }
        _ => return None,
    };
    let mut span = Span::new(Form::Counted, Alphabet::Numbers, first, start);
    while span.tiles.len() < count {
        let row = window.get(span.end).filter(|row| span.end == start || !row.always_starts())?;
        let cells = row.cells(Alphabet::Numbers);
        let (skipped, tiles) = cells.split_at(header.min(cells.len()));
        header -= skipped.len();
        if skipped.contains(&None) || !span.add(tiles) || span.tiles.highest() > count {
            return None;
        }
    }
    (span.tiles.len() == count && span.is_complete()).then_some(span)
}
