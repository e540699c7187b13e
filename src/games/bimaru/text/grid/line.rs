//! What one line of a grid is: a row, the column clues, the fleet or a part of the frame.

use super::fleet::is_fleet;
use crate::games::bimaru::rules::Shape;
use crate::games::bimaru::text::alphabet::Alphabet;
use crate::games::bimaru::text::values::number;
use crate::input::Invalid;
use crate::input::text::{Line, is_blank, is_failed_formula, whole_number};

pub(super) const CELLS: Alphabet = Alphabet(&[
    (UNKNOWN, None),
    ('_', None),
    ('~', Some(Shape::Water)),
    ('w', Some(Shape::Water)),
    ('o', Some(Shape::Circle)),
    ('c', Some(Shape::Circle)),
    ('m', Some(Shape::Middle)),
    ('#', Some(Shape::Ship)),
    ('^', Some(Shape::Top)),
    ('v', Some(Shape::Bottom)),
    ('<', Some(Shape::Left)),
    ('>', Some(Shape::Right)),
    ('t', Some(Shape::Top)),
    ('b', Some(Shape::Bottom)),
    ('l', Some(Shape::Left)),
    ('r', Some(Shape::Right)),
]);
pub(super) const UNKNOWN: char = '.';
pub(super) const HIDDEN: char = '?';

/// Between two of these there is a field, even an empty one.
pub(super) fn ends_field(c: char) -> bool {
    matches!(c, '\t' | ',' | ';' | '|' | '│')
}

fn is_padding(c: char) -> bool {
    is_blank(c) || ends_field(c) || matches!(c, '"' | '+' | '\u{2500}'..='\u{257f}')
}

pub(super) fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_padding).filter(|item| !item.is_empty())
}

pub(super) fn letters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|c| !is_padding(*c))
}

/// Less a frame's first bar, which opens no field.
pub(super) fn unframed(text: &str) -> &str {
    text.trim_start_matches(' ').trim_start_matches(['|', '│'])
}

/// The number of empty fields at the start.
pub(super) fn margin(text: &str) -> usize {
    unframed(text).chars().take_while(|c| is_padding(*c)).filter(|c| ends_field(*c)).count()
}

pub(super) fn read_clue(word: &str, line: &Line) -> Result<Option<usize>, Invalid> {
    if word.parse() == Ok(HIDDEN) { Ok(None) } else { number(word, line.number).map(Some) }
}

pub(super) enum Part<'a> {
    /// A comment, or a line of the frame.
    Nothing,
    Fleet,
    /// With the text that holds them.
    Clues(&'a str),
    Row(Row<'a>),
    Other,
}

impl<'a> Part<'a> {
    pub fn of(line: &Line<'a>) -> Self {
        let text = without_comment(line.raw);
        let row = Row::of(text);
        if line.is_empty() {
            // It starts with a `#`, so as a row it has its clue on the right.
            let is_row = |row: &Row| row.has_cells() && !row.before.contains(char::is_numeric);
            return row.filter(is_row).map_or(Self::Nothing, Self::Row);
        }
        if letters(line.text).all(|c| matches!(c, '-' | '=' | ':')) {
            return Self::Nothing;
        }
        if is_fleet(line) {
            return Self::Fleet;
        }
        match row {
            Some(row) if row.is_bare() => Self::Row(row),
            _ if items(text).all(is_clue_or_clues) => Self::Clues(text),
            Some(row) if row.has_cells() => Self::Row(row),
            _ => Self::Other,
        }
    }
}

fn is_clue_or_clues(item: &str) -> bool {
    item.chars().all(|c| c.is_ascii_digit() || c == HIDDEN) || whole_number::<u32>(item).is_some()
}

/// A `#` is a ship cell unless words follow it.
fn without_comment(raw: &str) -> &str {
    let is_prose = |after: &str| {
        let pairs = after.chars().zip(after.chars().skip(1));
        let has_word = pairs.into_iter().any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
        let is_foreign = |c: char| c.is_alphabetic() && !CELLS.has(c);
        has_word
            && !is_failed_formula(after)
            && (after.starts_with(is_blank) || (after.contains(is_foreign) && !is_drawn(after)))
    };
    let mut starts = raw.match_indices('#').map(|(at, _)| at).zip(raw.split('#').skip(1));
    starts.find(|(_, after)| is_prose(after)).map_or(raw, |(at, _)| &raw[..at])
}

/// Whether most of a text is cells that could not be the letters of a word.
pub(super) fn is_drawn(text: &str) -> bool {
    let signs = |item: &str| match item {
        "#" => 0,
        _ if item == "-" || CELLS.is_cell(item) => 1,
        _ => item.matches(['.', '_', '~', '<', '>', '^']).count(),
    };
    let signs: usize = items(text).map(signs).sum();
    signs > 1 && 2 * signs > letters(text).filter(|c| *c != '#').count()
}

/// A line with a clue at one end. Its cells are on one side of that, and may be wrong.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub before: &'a str,
    pub clue: &'a str,
    pub after: &'a str,
}

impl<'a> Row<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_number = |item: &&str| {
            item.starts_with(is_digit)
                && whole_number::<u32>(item).is_some()
                && !item.ends_with('.')
        };
        let first = items(text).next()?;
        let last = items(text).last()?;

        let (start, length) = if first.starts_with(|c| is_digit(c) || c == HIDDEN) {
            let digits = first.len() - first.trim_start_matches(is_digit).len();
            let length = Some(first).filter(is_number).map_or(digits.max(1), str::len);
            (text.len() - text.trim_start_matches(is_padding).len(), length)
        } else if last.ends_with(|c| is_digit(c) || c == HIDDEN) {
            let digits = last.len() - last.trim_end_matches(is_digit).len();
            let length = Some(last).filter(is_number).map_or(digits.max(1), str::len);
            (text.trim_end_matches(is_padding).len() - length, length)
        } else {
            return None;
        };
        let (before, rest) = text.split_at(start);
        let (clue, after) = rest.split_at(length);
        Some(Self { before, clue, after })
    }

    /// It is false for a row with no cell written, whose side only the board's width tells.
    pub fn has_clue_on_the_right(&self) -> bool {
        letters(self.before).next().is_some()
    }

    /// The side of the clue that has anything on it.
    pub fn cells(&self) -> &'a str {
        if self.has_clue_on_the_right() { self.before } else { self.after }
    }

    /// The number of cells that are written out.
    pub fn written(&self) -> usize {
        letters(self.cells()).count()
    }

    /// Whether it is cut into fields of at most one cell each, as by a spreadsheet.
    pub fn is_in_fields(&self) -> bool {
        let is_cell = |field| letters(field).count() <= 1;
        (self.before.contains(ends_field) || self.after.contains(ends_field))
            && self.cells().split(ends_field).all(is_cell)
    }

    /// Whether no title would look like it. Any other is a row only if it fits the board.
    pub fn is_unmistakable(&self) -> bool {
        let cells = self.cells();
        is_drawn(cells) || (cells.contains('#') && cells.contains(['.', '_', '~']))
    }

    /// A spreadsheet's row with no hints. A longer number is the column clues, side by side.
    fn is_bare(&self) -> bool {
        let is_short = self.clue.split('.').next().is_some_and(|digits| digits.len() <= 2);
        self.written() == 0 && is_short && self.is_in_fields()
    }

    fn has_cells(&self) -> bool {
        let is_readable = self.written() > 0 && letters(self.cells()).all(|c| CELLS.has(c));
        is_readable || is_drawn(self.cells())
    }
}
