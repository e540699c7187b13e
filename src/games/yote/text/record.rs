//! The record of one game: perhaps its rules, perhaps a position, then moves between blanks or
//! commas.

use std::iter::Peekable;

use super::notation::{illegal_move, is_like_a_move, read_parts};
use super::numbering::{MoveNumber, Numbering, Style, is_ellipsis};
use super::position_string::PositionString;
use super::rules_line::RulesLine;
use crate::games::yote::rules::{MAX_MOVES, Outcome, Rules};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub rules: Option<Rules>,
    pub start: Option<PositionString>,
    /// As they are written. Whether they are legal depends on the rules.
    pub moves: Vec<String>,
}

impl Record {
    /// Reads all of the lines as one record.
    pub(super) fn read(mut lines: Lines, notes: &mut Notes) -> Result<Self, Invalid> {
        let mut reader = Reader { record: Self::default(), numbering: None, notes };
        if let Some(line) = lines.peek()
            && let Some(written) = RulesLine::in_record(&line)
        {
            let RulesLine(rules) =
                RulesLine::read(written).map_err(|fault| line.fault(fault.detail))?;
            reader.record.rules = Some(rules);
            lines.next();
        }
        for (index, line) in lines.enumerate() {
            let mut words = line.words().peekable();
            if index == 0 && PositionString::starts(line.words()) {
                let start = PositionString::read(&mut words).map_err(|why| line.fault(why))?;
                reader.record.start = Some(start);
                reader.notes.origin("position", &line);
            }
            reader.read_words(&line, words)?;
        }
        Ok(reader.record)
    }
}

/// A game from the start, with a line for each pair of moves. `heading` must be one line.
pub(crate) fn write_record<'a>(
    heading: &str,
    rules: &Rules,
    moves: impl Iterator<Item = &'a str>,
    outcome: Option<Outcome>,
) -> String {
    let mut lines = vec![format!("# {heading}")];
    if *rules != Rules::STANDARD {
        lines.push(RulesLine(*rules).for_record());
    }
    let moves: Vec<_> = moves.collect();
    for (pair, number) in moves.chunks(2).zip(1..) {
        lines.push(format!("{number}. {}", pair.join(" ")));
    }
    lines.extend(outcome.map(|outcome| format!("# {outcome}")));
    lines.join("\n") + "\n"
}

struct Reader<'a> {
    record: Record,
    numbering: Option<Numbering>,
    notes: &'a mut Notes,
}

impl Reader<'_> {
    fn read_words<'a>(
        &mut self,
        line: &Line<'a>,
        mut words: Peekable<impl Iterator<Item = &'a str>>,
    ) -> Result<(), Invalid> {
        while let Some(word) = words.next() {
            match MoveNumber::split(word) {
                Some((mut number, "")) => {
                    if words.next_if(|next| is_ellipsis(next)).is_some() {
                        number.style = Style::Continued;
                    }
                    let has_move = words.peek().is_some_and(|next| is_like_a_move(next));
                    self.add_number(number, has_move, &Line { text: word, ..*line })?;
                }
                Some((number, played)) if is_like_a_move(played) => {
                    let text = &word[..word.len() - played.len()];
                    self.add_number(number, true, &Line { text, ..*line })?;
                    self.add_move(played, line)?;
                }
                _ => self.add_move(word, line)?,
            }
        }
        Ok(())
    }

    /// `word` is the line, cut down to the number.
    fn add_number(
        &mut self,
        number: MoveNumber,
        has_move: bool,
        word: &Line,
    ) -> Result<(), Invalid> {
        let Record { start, moves, .. } = &self.record;
        let first_ply = start.as_ref().map_or(0, |start| start.to_move as usize);
        // A position may come from the middle of a game, and programs count from 0.
        let is_free = moves.is_empty() && (start.is_some() || number.value == 0);
        let first_value = if is_free { number.value } else { 1 };
        let numbering = self.numbering.get_or_insert(Numbering::from(first_value, first_ply));

        let is_bare = number.style == Style::Bare;
        if !numbering.follow(number, first_ply + moves.len()) {
            if is_bare && !(moves.is_empty() && has_move) {
                let found = quoted(word.text);
                let detail =
                    format!("{found} is neither a move such as c3 nor the next move's number");
                return Err(word.fault(detail));
            }
            self.notes.skipped(word, "as a move number, though it is out of sequence");
        } else if is_bare && !has_move {
            self.notes.skipped(word, "as a move number, though no move follows it");
        }
        Ok(())
    }

    fn add_move(&mut self, word: &str, line: &Line) -> Result<(), Invalid> {
        let moves = &mut self.record.moves;
        if RulesLine::in_record(line).is_some() {
            return Err(line.fault("the rules must come before the position"));
        }
        if !is_like_a_move(word) {
            return Err(line.fault(not_a_move(word)));
        }
        if moves.len() == MAX_MOVES {
            return Err(line.fault(format!("a record may have up to {MAX_MOVES} moves")));
        }
        if let Err(why) = read_parts(word) {
            let fault = illegal_move(word, why).at(format_args!("/moves/{}", moves.len()));
            return Err(Invalid { line: Some(line.number), ..fault });
        }
        moves.push(word.to_owned());
        self.notes.origin("moves", line);
        Ok(())
    }
}

pub(super) fn not_a_move(word: &str) -> String {
    format!("{} is not a move such as c3 or c3c4; a comment starts with #", quoted(word))
}
