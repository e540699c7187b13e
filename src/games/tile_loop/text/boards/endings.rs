//! The places at which some lines, read from their start, hold each tile of a board once.

use super::rows::next_row;
use super::tile_set::TileSet;
use super::tiles::{self, Alphabet, side_of_square};
use crate::games::tile_loop::rules::Shape;
use crate::input::text::Lines;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A row on each line.
    Grid,
    /// A square on one line.
    OneLine,
    /// `n T`, which says how many tiles follow.
    Counted,
}

/// A place at which the lines so far are a right board.
pub(super) struct Ending<'a> {
    pub form: Form,
    pub alphabet: Alphabet,
    pub tiles: usize,
    pub after: Lines<'a>,
}

/// There may be several, as the first rows of a board can be a board too. Each search ends at the
/// first repeated tile, so none goes further than the largest board.
pub(super) fn endings<'a>(start: &Lines<'a>) -> Vec<Ending<'a>> {
    let by_rows = Alphabet::BOTH.into_iter().flat_map(|alphabet| endings_by_rows(start, alphabet));
    by_rows.chain(counted_ending(start)).collect()
}

fn endings_by_rows<'a>(start: &Lines<'a>, alphabet: Alphabet) -> Vec<Ending<'a>> {
    let mut found = Vec::new();
    let mut seen = TileSet::new(alphabet);
    let mut rest = start.clone();
    let mut width = None;
    for height in 1..=Shape::LONGEST_SIDE {
        let Some(row) = next_row(&mut rest) else { break };
        let are_new = tiles::of(&row, alphabet).all(|tile| seen.insert(tile));
        let width = *width.get_or_insert(seen.len());
        if !are_new || seen.len() != height * width {
            break;
        }
        let form = match height {
            1 => side_of_square(width).map(|_| Form::OneLine),
            _ => Shape::new(height, width).map(|_| Form::Grid),
        };
        if let Some(form) = form.filter(|_| seen.is_complete()) {
            found.push(Ending { form, alphabet, tiles: seen.len(), after: rest.clone() });
        }
    }
    found
}

fn counted_ending<'a>(start: &Lines<'a>) -> Option<Ending<'a>> {
    let alphabet = Alphabet::Numbers;
    let side = tiles::of(&next_row(&mut start.clone())?, alphabet).next()?? as usize;
    let count = Shape::new(side, side)?.cells();
    let mut header = 2;
    let mut seen = TileSet::new(alphabet);
    let mut rest = start.clone();
    while seen.len() < count {
        for tile in tiles::of(&next_row(&mut rest)?, alphabet) {
            if header > 0 {
                header -= 1;
            } else if !seen.insert(tile) {
                return None;
            }
        }
    }
    let is_right = seen.len() == count && seen.is_complete();
    is_right.then_some(Ending { form: Form::Counted, alphabet, tiles: count, after: rest })
}
