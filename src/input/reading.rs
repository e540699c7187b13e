//! Finding the puzzles in a text, so that every line of it is read, reported or refused.

use std::marker::PhantomData;

use super::invalid::Invalid;
use super::notes::Notes;
use super::text::{Line, Lines, lines, quoted};
use super::title::is_title;

/// The most lines in a row that may be no part of a puzzle. Each is tried against every format, so
/// a large file of something else would be slow to refuse.
pub(crate) const MOST_UNREAD_LINES: usize = 1000;

/// Reads the puzzle that the lines start with. It takes all of that puzzle's lines even if one is
/// wrong, since the rest of it could otherwise be answered as a smaller puzzle.
pub(crate) type Reader<T> = fn(&mut Lines, &mut Notes) -> Result<T, Invalid>;

/// A game's text formats.
pub(crate) trait Grammar: 'static {
    /// A puzzle, or the record of a game.
    type Item;
    /// What users call one.
    const NOUN: &'static str;

    /// The reader of the format that starts at `first`, which may be a comment. A format claims
    /// what is nearly right too, so that its reader says what is wrong. This is asked of every
    /// line outside a puzzle, so it may look only so far into `lines`, which start with `first`.
    fn recognise(first: &Line, lines: &Lines) -> Option<Reader<Self::Item>>;

    /// Whether a line holds something like this game's data, so that it is [no title](is_title).
    fn is_like_data(line: &Line) -> bool;

    /// What is wrong with a line that starts no format, in the terms of the nearest one.
    fn complaint(line: &Line) -> Invalid;

    /// For a game whose formats have comments of their own.
    fn is_comment(_line: &Line) -> bool {
        false
    }

    /// What a text of nothing but comments means, if anything.
    fn blank() -> Option<Self::Item> {
        None
    }
}

/// One of a text's puzzles, or why it could not be read.
#[derive(Debug)]
pub(crate) struct Reading<T> {
    /// Where it starts.
    pub line: usize,
    pub item: Result<T, Invalid>,
    pub notes: Notes,
}

impl<T> Reading<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { line: self.line, item: self.item.map(convert), notes: self.notes }
    }
}

/// A text's puzzles in order, read as they are asked for. There is always at least one reading.
pub(crate) fn read_all<G: Grammar>(text: &str) -> impl Iterator<Item = Reading<G::Item>> {
    let mut lines = lines(text);
    let gap = Gap::cross::<G>(&mut lines);
    Readings::<G> { lines, gap: Some(gap), grammar: PhantomData }
}

/// The puzzle of a text that may hold only one.
pub(crate) fn only<T>(mut all: impl Iterator<Item = Reading<T>>) -> Result<(T, Notes), Invalid> {
    let Reading { item, notes, .. } = all.next().expect("every text has a reading");
    let item = item?;
    let Some(second) = all.next() else { return Ok((item, notes)) };
    second.item?;
    Err(Invalid { line: Some(second.line), ..several_puzzles() })
}

pub(crate) fn several_puzzles() -> Invalid {
    let detail = "this holds more than one puzzle, but a request takes one; send each as a job of \
                  a batch (POST /v1/batches), or give the file to the command line";
    Invalid::new("several-puzzles", detail)
}

/// The lines before a puzzle, or after the last one.
struct Gap<'a, T> {
    titles: Notes,
    first_title: Option<Line<'a>>,
    /// The first line that is no title, yet starts no format.
    stray: Option<Line<'a>>,
    end: End<T>,
}

enum End<T> {
    /// The first line of the puzzle that follows, and its reader.
    Puzzle(usize, Reader<T>),
    /// The line at which it passed [`MOST_UNREAD_LINES`].
    TooLong(usize),
    OfText,
}

impl<'a, T> Gap<'a, T> {
    /// Moves to the start of the next puzzle, or to the end.
    fn cross<G: Grammar<Item = T>>(lines: &mut Lines<'a>) -> Self {
        let mut gap =
            Self { titles: Notes::default(), first_title: None, stray: None, end: End::OfText };
        let mut unread = 0;
        let mut rest = lines.clone();
        while let Some(line) = rest.next_raw() {
            if G::is_comment(&line) {
                // Not even a link in it counts.
            } else if let Some(reader) = G::recognise(&line, lines) {
                gap.end = End::Puzzle(line.number, reader);
                break;
            } else if line.is_empty() {
                // A `#` comment.
            } else if unread == MOST_UNREAD_LINES {
                gap.end = End::TooLong(line.number);
                break;
            } else {
                unread += 1;
                gap.pass_over::<G>(line);
            }
            *lines = rest.clone();
        }
        gap
    }

    fn pass_over<G: Grammar>(&mut self, line: Line<'a>) {
        if is_title(&line, G::is_like_data) {
            self.titles.title(&line);
            self.first_title.get_or_insert(line);
        } else {
            self.stray.get_or_insert(line);
        }
    }

    /// The line that the puzzle before this gap is refused for. A title needs a puzzle under it.
    fn left_over(&self) -> Option<Line<'a>> {
        let title = self.first_title.filter(|_| matches!(self.end, End::OfText));
        title.into_iter().chain(self.stray).min_by_key(|line| line.number)
    }
}

struct Readings<'a, G: Grammar> {
    lines: Lines<'a>,
    /// The one just crossed. It is `None` once the last puzzle has been given.
    gap: Option<Gap<'a, G::Item>>,
    grammar: PhantomData<G>,
}

impl<G: Grammar> Iterator for Readings<'_, G> {
    type Item = Reading<G::Item>;

    fn next(&mut self) -> Option<Self::Item> {
        let before = self.gap.take()?;
        let (line, read) = match before.end {
            End::Puzzle(line, read) => (line, read),
            End::TooLong(line) => return Some(cut_short::<G>(line)),
            End::OfText => return Some(without_a_puzzle::<G>(before.stray.or(before.first_title))),
        };
        let mut notes = before.titles;
        let start = self.lines.clone();
        let read = read(&mut self.lines, &mut notes);
        if start.up_to(&self.lines).next_raw().is_none() {
            // A reader that refuses its first line at sight must not be asked for ever.
            self.lines.next_raw();
        }
        let after = Gap::cross::<G>(&mut self.lines);

        // A stray line may be a mistyped part of the puzzle on either side, so both are refused.
        let item = match (before.stray, after.left_over()) {
            (Some(stray), _) => Err(G::complaint(&stray)),
            (None, Some(extra)) => read.and(Err(left_over::<G>(&extra))),
            (None, None) => read,
        };
        self.gap = Some(after).filter(|after| !matches!(after.end, End::OfText));
        Some(Reading { line, item, notes })
    }
}

fn without_a_puzzle<G: Grammar>(nearest: Option<Line>) -> Reading<G::Item> {
    let item = match nearest {
        Some(line) => Err(G::complaint(&line)),
        None => G::blank().ok_or_else(|| Invalid::text(1, format!("this holds no {}", G::NOUN))),
    };
    Reading { line: 1, item, notes: Notes::default() }
}

fn cut_short<G: Grammar>(line: usize) -> Reading<G::Item> {
    let detail = format!(
        "the {MOST_UNREAD_LINES} lines above this one hold no {}, so the rest is not read",
        G::NOUN
    );
    Reading { line, item: Err(Invalid::text(line, detail)), notes: Notes::default() }
}

fn left_over<G: Grammar>(line: &Line) -> Invalid {
    let found = quoted(line.text);
    line.fault(format!("{found} is left over after the {}; a comment starts with #", G::NOUN))
}
