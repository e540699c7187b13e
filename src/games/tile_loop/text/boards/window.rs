//! The lines ahead, each split up once however many ways it is tried.

use std::collections::VecDeque;
use std::rc::Rc;

use super::brackets;
use super::limit::is_limit;
use super::sixteen::GameId;
use super::tiles::{self, Alphabet};
use crate::input::text::{Line, Lines};

/// A line that may hold tiles.
pub(super) struct Row<'a> {
    /// Less any brackets round it.
    pub line: Line<'a>,
    /// How many blank lines, comments or limits are just above it.
    pub gap: usize,
    /// The place after it.
    pub after: Lines<'a>,
    /// How many words it has, counted no further than a board could go.
    pub words: usize,
    pub kind: Kind,
    /// Whether commas, or the like, set its words apart.
    pub is_list: bool,
    numbers: Vec<Option<u32>>,
    letters: Vec<Option<u32>>,
}

/// What a line is at first sight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Numbers, though some may be mistyped.
    Numbers,
    /// One word, or single characters. It may be a title as well as a row.
    Letters,
    GameId {
        cells: usize,
    },
    Brackets,
    Text,
}

impl<'a> Row<'a> {
    fn new(whole: Line<'a>, gap: usize, after: Lines<'a>) -> Self {
        let inside = brackets::lone_row(&whole);
        let line = inside.unwrap_or(whole);
        let id = GameId::of(&line);
        let numbers = match &id {
            Some(id) => values(Alphabet::Numbers, id.words()),
            None => values(Alphabet::Numbers, tiles::words(&line)),
        };
        let letters = values(Alphabet::Letters, tiles::words(&line));
        let kind = match id {
            Some(id) => Kind::GameId { cells: id.cells() },
            None if brackets::starts(&whole) => Kind::Brackets,
            None if looks_like_numbers(&line, &numbers) => Kind::Numbers,
            None if looks_like_letters(&line, &letters) => Kind::Letters,
            None => Kind::Text,
        };
        let is_list = inside.is_some() || line.text.contains([',', ';', '\t']);
        Self { line, gap, after, words: numbers.len(), kind, is_list, numbers, letters }
    }

    /// The tile in each of its cells, if there is one.
    pub fn cells(&self, alphabet: Alphabet) -> &[Option<u32>] {
        match alphabet {
            Alphabet::Numbers => &self.numbers,
            Alphabet::Letters => &self.letters,
        }
    }

    /// Whether it starts a board whatever stands above it.
    pub fn always_starts(&self) -> bool {
        matches!(self.kind, Kind::GameId { .. } | Kind::Brackets)
    }

    /// Whether its letters are all capitals or all small, as few titles' are.
    pub fn is_in_one_case(&self) -> bool {
        let has = |case: fn(&u8) -> bool| self.line.text.as_bytes().iter().any(case);
        !(has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase))
    }
}

fn values<'a>(alphabet: Alphabet, words: impl Iterator<Item = &'a str>) -> Vec<Option<u32>> {
    let cells = words.flat_map(|word| alphabet.cells(word));
    cells.take(alphabet.most_cells() + 1).map(|cell| alphabet.value(cell)).collect()
}

/// A title may hold numbers too, but it has a real word, or is mostly something else.
fn looks_like_numbers(line: &Line, cells: &[Option<u32>]) -> bool {
    let numbers = cells.iter().flatten().count();
    if numbers == cells.len() {
        return true;
    }
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let first = line.first_word().trim_start_matches(['-', '+']);
    let starts_with_digit = first.starts_with(|c: char| c.is_ascii_digit());
    let is_size = first.contains(['x', 'X', '×']);
    let leads = (starts_with_digit && !is_size && numbers > 0) || 2 * numbers > cells.len();
    let is_lettered = Alphabet::of(tiles::words(line)) == Alphabet::Letters;
    leads && !line.words().any(is_word) && !is_lettered
}

fn looks_like_letters(line: &Line, cells: &[Option<u32>]) -> bool {
    let is_spelled = tiles::words(line).all(|word| word.chars().nth(1).is_none());
    (is_spelled || line.only_word().is_some()) && 2 * cells.iter().flatten().count() >= cells.len()
}

/// Rows by their index, read as they are asked for.
pub(super) struct Window<'a> {
    rows: VecDeque<Rc<Row<'a>>>,
    /// The index of the first that is still held.
    first: usize,
    rest: Lines<'a>,
    last_line: usize,
}

impl<'a> Window<'a> {
    pub fn new(first: Line<'a>, rest: Lines<'a>) -> Self {
        let rows = VecDeque::from([Rc::new(Row::new(first, 0, rest.clone()))]);
        Self { rows, first: 0, rest, last_line: first.number }
    }

    pub fn get(&mut self, index: usize) -> Option<Rc<Row<'a>>> {
        while self.first + self.rows.len() <= index {
            // A limit may stand anywhere among a board's lines.
            let mut line = self.rest.next()?;
            if is_limit(&line) {
                line = self.rest.next()?;
            }
            let gap = line.number - self.last_line - 1;
            self.last_line = line.number;
            self.rows.push_back(Rc::new(Row::new(line, gap, self.rest.clone())));
        }
        self.rows.get(index - self.first).cloned()
    }

    /// A row that has been seen.
    pub fn row(&self, index: usize) -> Rc<Row<'a>> {
        Rc::clone(&self.rows[index - self.first])
    }

    pub fn forget_before(&mut self, index: usize) {
        self.rows.drain(..index - self.first);
        self.first = index;
    }
}
