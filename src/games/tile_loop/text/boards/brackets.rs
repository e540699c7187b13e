//! Rows in brackets, as JSON, Python and NumPy print them.

use super::tiles::{self, Alphabet, Tiles, unquoted};
use crate::games::tile_loop::rules::Puzzle;
use crate::input::Invalid;
use crate::input::text::{self, Line, Lines, quoted};

const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];
const CALLS: [&str; 3] = ["array(", "np.array(", "numpy.array("];

/// The inside of a line that is one row in brackets, such as `[4, 2, 3],`. Nothing says where a run
/// of those ends, so they are read as a bare grid is.
pub(super) fn lone_row<'a>(line: &Line<'a>) -> Option<Line<'a>> {
    let text = line.text.strip_prefix('[')?.trim_end_matches(',').strip_suffix(']')?;
    let inside = Line { text, ..*line };
    let is_tile = |word: &str| word.len() == 1 || !word.contains(char::is_alphabetic);
    let is_row = inside.only_word().is_none() && tiles::words(&inside).all(is_tile);
    (is_row && !inside.is_empty() && !text.contains(OPENING)).then_some(inside)
}

/// Whether a board in brackets starts here, and not a title such as `[Puzzle 7]`.
pub(super) fn starts(line: &Line) -> bool {
    let text = without_call(line.text).unwrap_or(line.text);
    let Some(inside) = text.strip_prefix(OPENING).map(text::trim) else { return false };
    let is_nested = inside.is_empty() || inside.starts_with(OPENING);
    let is_quoted = inside.starts_with(['"', '\'']);
    let is_tile = |word: &str| word.len() == 1 || Alphabet::Numbers.value(word).is_some();
    let mut words = text::words(inside);
    let is_list = words.next().is_some_and(is_tile) && words.next().is_some();
    let is_square = text.starts_with('[');
    (is_nested || (is_square && (is_quoted || is_list))) && lone_row(line).is_none()
}

pub(super) fn read(lines: &mut Lines) -> Result<Puzzle, Invalid> {
    let start = lines.clone();
    let puzzle = read_block(take_block(lines));
    if puzzle.is_err() {
        // If a slip closed the brackets early, the remaining rows follow.
        let mut is_unfinished = start.up_to(lines).last().is_some_and(|last| is_flat_row(&last));
        lines.block(|line| {
            let goes_on = is_unfinished || line.text.starts_with(']') || lone_row(line).is_some();
            is_unfinished = is_flat_row(line) || !line.text.contains(']');
            goes_on && !starts_afresh(line)
        });
    }
    puzzle
}

/// Whether a line ends as a row does when another follows.
fn is_flat_row(line: &Line) -> bool {
    line.text.ends_with("],") && !line.text.ends_with("]],")
}

fn without_call(text: &str) -> Option<&str> {
    CALLS.iter().find_map(|call| text.strip_prefix(call))
}

fn starts_afresh(line: &Line) -> bool {
    line.raw.starts_with("[[") || without_call(line.text).is_some()
}

/// The lines up to the closing bracket or, if that is missing, up to the next board.
fn take_block<'a>(lines: &mut Lines<'a>) -> Lines<'a> {
    let mut depth = None;
    lines.block(|line| {
        let belongs = depth.is_none_or(|depth| depth > 0 && !starts_afresh(line));
        let opened = depth.unwrap_or(0) + line.text.matches(OPENING).count();
        depth = Some(opened.saturating_sub(line.text.matches(CLOSING).count()));
        belongs
    })
}

/// The brackets and the words between them, each with its line.
fn tokens<'a>(block: Lines<'a>) -> impl Iterator<Item = (usize, &'a str)> + Clone {
    let is_bracket = |c| OPENING.contains(&c) || CLOSING.contains(&c);
    block.flat_map(move |line| {
        let text = without_call(line.text).unwrap_or(line.text);
        let pieces = text::words(text).flat_map(move |word| word.split_inclusive(is_bracket));
        let tokens = pieces.flat_map(move |piece| {
            let (word, bracket) = piece.split_at(piece.trim_end_matches(is_bracket).len());
            [unquoted(word), bracket]
        });
        tokens.filter(|token| !token.is_empty()).map(move |token| (line.number, token))
    })
}

fn read_block(block: Lines) -> Result<Puzzle, Invalid> {
    let first = block.peek().expect("a board in brackets starts here");
    let mut tokens = tokens(block.clone());
    let alphabet = Alphabet::of(tokens.clone().map(|(_, token)| token));
    let mut list = List::new(Tiles::new(alphabet, first.number));
    let mut last_line = first.number;
    for (line, token) in tokens.by_ref() {
        last_line = line;
        list.add(token, line)?;
        if list.depth == 0 {
            break;
        }
    }
    if list.depth > 0 {
        let detail = format!("a bracket that opens on line {} is never closed", first.number);
        return Err(Invalid::text(last_line, detail));
    }

    // What NumPy puts after the rows says nothing about the tiles.
    let is_call = without_call(first.text).is_some();
    let is_numpy = |token: &str| is_call && (token == ")" || token.starts_with("dtype="));
    if let Some((line, extra)) = tokens.find(|(_, token)| !is_numpy(token)) {
        let detail = format!("{} is left over after the board's last bracket", quoted(extra));
        return Err(Invalid::text(line, detail));
    }
    if !list.has_rows && block.last().is_some_and(|last| is_flat_row(&last)) {
        return Err(first.fault("this is one row of a board; put [ and ] round all the rows"));
    }
    list.finish()
}

/// A list of rows, or of tiles, as far as it has been read.
struct List {
    tiles: Tiles,
    depth: usize,
    has_rows: bool,
    is_row_empty: bool,
}

impl List {
    fn new(tiles: Tiles) -> Self {
        Self { tiles, depth: 0, has_rows: false, is_row_empty: false }
    }

    fn add(&mut self, token: &str, line: usize) -> Result<(), Invalid> {
        let refuse = |detail: &str| Err(Invalid::text(line, detail));
        let is_flat = !self.has_rows && !self.tiles.all.is_empty();
        match (token, self.depth) {
            ("[" | "(", 0) => self.depth = 1,
            ("[" | "(", 1) if is_flat => return refuse("the row before this one lacks its ["),
            ("[" | "(", 1) => {
                self.depth = 2;
                self.has_rows = true;
                self.is_row_empty = true;
            }
            ("[" | "(", _) if self.is_row_empty => {
                return refuse("the brackets are three deep; give each board a line of its own");
            }
            ("[" | "(", _) => return refuse("the row before this one lacks its ]"),
            ("]" | ")", 2) if self.is_row_empty => return refuse("this row is empty"),
            ("]" | ")", 1..) => self.depth -= 1,
            (_, 2) => self.tiles.push(token, line, std::mem::take(&mut self.is_row_empty))?,
            (_, 1) if !self.has_rows => self.tiles.push(token, line, true)?,
            _ => return refuse(&format!("{} stands outside the rows' brackets", quoted(token))),
        }
        Ok(())
    }

    /// In a flat list, strings of several letters are rows.
    fn finish(self) -> Result<Puzzle, Invalid> {
        let Tiles { all, widths, .. } = &self.tiles;
        let has_strings = widths.len() > 1 && widths.len() < all.len();
        if self.has_rows || has_strings { self.tiles.grid() } else { self.tiles.square() }
    }
}
