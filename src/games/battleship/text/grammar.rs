//! Where a text's games start and end, and which lines cannot be titles.

use std::fmt::{self, Display};

use super::board_marks::draw_snapshot;
use super::board_text::{is_row, read_board, starts_board};
use super::cell_name::WrittenCell;
use super::given::{GivenShot, Spelling};
use super::labelled::labelled;
use super::record::Record;
use super::shots::{read_line, read_result};
use crate::games::battleship::rules::{
    History, Letters, MAX_CELLS, MAX_SIDE, Notation, Preset, Rules,
};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Notes, Reader, Size, is_title, named, only, read_all};

/// Games as a board, as shots one a line, or as both in that order. After a blank line, a title or
/// a board starts another.
pub(crate) struct Records;

impl Grammar for Records {
    type Item = Record;
    const NOUN: &'static str = "shots";

    fn recognise(first: &Line, lines: &Lines) -> Option<Reader<Record>> {
        if read_line(first).is_ok() {
            return Some(read_list);
        }
        (!first.is_empty() && starts_board(lines)).then_some(read_board_and_list)
    }

    fn is_like_data(line: &Line) -> bool {
        let mut pairs = line.words().zip(line.words().skip(1).chain([""]));
        // Even straight after a cell, as in `B2hit`.
        let has_result =
            |part: &str| part.rsplit(char::is_numeric).next().and_then(read_result).is_some();
        parts(line).any(|part| has_result(part) || is_cell([part, ""]))
            || pairs.any(|(word, next)| is_cell([word, next]))
            || misplaced(line).is_some()
    }

    fn complaint(line: &Line) -> Invalid {
        match misplaced(line) {
            Some(why) => line.fault(format!("{} {why}", quoted(line.text))),
            None => read_line(line).expect_err("a shot would have been recognised"),
        }
    }

    fn blank() -> Option<Record> {
        Some(Record::default())
    }
}

fn read_list(lines: &mut Lines, notes: &mut Notes) -> Result<Record, Invalid> {
    Ok(Record { shots: read_shots(lines, notes)?, ..Record::default() })
}

fn read_board_and_list(lines: &mut Lines, notes: &mut Notes) -> Result<Record, Invalid> {
    let board = read_board(lines, notes, |line| read_line(line).is_ok());
    let shots = read_shots(lines, notes);
    let board = board?;
    Ok(Record { board: Some(board.rows), shots: shots?, letters: board.letters })
}

/// Takes all of the list's lines, even if one is wrong.
fn read_shots(lines: &mut Lines, notes: &mut Notes) -> Result<Vec<GivenShot>, Invalid> {
    let start = lines.clone();
    while let Some(line) = lines.peek() {
        // Without a blank line above it, a title or a row is more likely a slip than a second game.
        let is_set_apart = line.number > lines.next_number();
        if is_set_apart && (is_title(&line, Records::is_like_data) || starts_board(lines)) {
            break;
        }
        lines.next();
    }
    let mut shots = Vec::new();
    for line in start.up_to(lines) {
        let shot = read_line(&line).map_err(|_| Records::complaint(&line))?;
        // With more shots than cells, one is refused for its place, so the rest need not be kept.
        if shots.len() <= MAX_CELLS {
            shots.push(shot);
            notes.origin("shots", &line);
        }
    }
    Ok(shots)
}

/// The line's runs of letters and digits.
fn parts<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    line.text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty())
}

/// Whether the words start with a cell of the largest board.
fn is_cell(words: [&str; 2]) -> bool {
    let largest = Size { height: MAX_SIDE, width: MAX_SIDE };
    let shot = WrittenCell::take(&mut words.into_iter()).map(GivenShot::at);
    let shot = shot.and_then(|shot| Spelling::default().shot(&shot, &[]).ok());
    shot.is_some_and(|shot| shot.on(largest).is_some())
}

/// What to say of a line that is no shot, yet would change the answer if it were heeded.
fn misplaced(line: &Line) -> Option<&'static str> {
    if line.only_word().and_then(named::<Preset>).is_some() {
        Some("names rules, which are set by --preset or the parameter preset")
    } else if puts_column_first(line) {
        Some("puts the column first; a shot is its row, then its column, so swap the two")
    } else if is_row(line) {
        Some("is a row of a board; a board stands whole, above any shots that were made since")
    } else {
        None
    }
}

fn puts_column_first(line: &Line) -> bool {
    let place = |name: &str| parts(line).position(|part| part.eq_ignore_ascii_case(name));
    [("column", "row"), ("col", "row"), ("c", "r")].into_iter().any(|(column, row)| {
        place(column).zip(place(row)).is_some_and(|(column, row)| column < row)
    })
}

impl History {
    /// A game under `rules`, from a text with one [`Shot`](crate::battleship::Shot) a line. A board
    /// may stand above the shots or in their place, with `.` for a cell not struck, `o` for a miss,
    /// `x` for a hit and `s` for a cell of a sunk ship. Titles and `#` comments are skipped.
    ///
    /// # Errors
    ///
    /// If a line is not a shot or a row of the rules' board, [`record`](Self::record) would refuse
    /// a shot, or the text holds several games.
    pub fn from_text(rules: Rules, text: &str) -> Result<Self, Invalid> {
        let (record, notes) = only(read_all::<Records>(text))?;
        let letters = record.letters.unwrap_or_default();
        let spelling = Spelling { letters, is_lettered: record.has_lettered_shot() };
        record.history(rules, spelling).map_err(|fault| notes.locate(fault))
    }
}

/// Writes any board that it starts from and a line for each shot, as [`History::from_text`] reads
/// them. The rules are not written.
impl Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.start.struck().is_empty() {
            let rows = draw_snapshot(&self.start, self.rules.size());
            let lines = labelled(&rows, Notation::Letters(Letters::Rows));
            lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        }
        self.shots().try_for_each(|shot| writeln!(f, "{shot}"))
    }
}
