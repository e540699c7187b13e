//! Where a text's records start and end, and which lines cannot be titles.

use super::notation::{is_like_a_move, read_parts};
use super::numbering::{MoveNumber, Style, is_ellipsis};
use super::position_string::PositionString;
use super::record::{Record, not_a_move};
use super::rules_line::RulesLine;
use crate::games::yote::rules::Preset;
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Grammar, Invalid, Notes, Reader, is_title, named};

/// Records of games. Each after the first starts with its rules, a position, or move number 1.
pub(crate) struct Records;

impl Grammar for Records {
    type Item = Record;
    const NOUN: &'static str = "record";

    fn recognise(first: &Line, _: &Lines) -> Option<Reader<Record>> {
        let number = first.only_word().and_then(MoveNumber::split);
        let is_number_alone = number.is_some_and(|(number, rest)| {
            number.value == 1 && number.style != Style::Bare && rest.is_empty()
        });
        let starts = is_number_alone
            || is_rules(first)
            || PositionString::starts(first.words())
            || unnumbered(first).next().is_some_and(is_like_a_move);
        starts.then_some(read_record)
    }

    fn is_like_data(line: &Line) -> bool {
        line.words().any(holds_a_move)
            || holds_a_position(line)
            || holds_a_result(line)
            || is_preset(line)
            || is_rules(line)
            || is_board_row(line)
    }

    fn complaint(line: &Line) -> Invalid {
        let found = quoted(line.text);
        line.fault(if is_preset(line) {
            format!("{found} names rules, which are set by --preset, or by Rules: before it")
        } else if holds_a_position(line) {
            "a position's string must start its line".into()
        } else if is_board_row(line) {
            format!("{found} is a row of a board; write a position as 6/2O3/2X3/6/6 O 11 11 0")
        } else {
            not_a_move(unnumbered(line).next().unwrap_or(line.text))
        })
    }

    fn blank() -> Option<Record> {
        Some(Record::default())
    }
}

fn read_record(lines: &mut Lines, notes: &mut Notes) -> Result<Record, Invalid> {
    let start = lines.clone();
    let count_moves = |line: &Line| unnumbered(line).filter(|word| is_like_a_move(word)).count();
    let has_rules = lines.next_if(is_rules).is_some();
    let first = lines.next_if(|line| !has_rules || PositionString::starts(line.words()));
    let mut moves = first.as_ref().map_or(0, count_moves);
    loop {
        // Lines like titles are the next record's if one follows, and otherwise slips in this one.
        let mut ahead = lines.clone();
        let mut titles = ahead.block(|line| is_only_a_title(line) && !is_only_numbers(line));
        let Some(next) = ahead.next() else { break };
        // `1.` may stand before each move of the first pair.
        let may_restart = moves >= if titles.next().is_some() { 1 } else { 2 };
        // Straight after a position that has no rules, they are more likely its own, misplaced.
        let is_next_rules = is_rules(&next) && (has_rules || moves > 0);
        let is_a_head = is_next_rules || PositionString::starts(next.words());
        if is_a_head || (may_restart && is_move_one(&next)) {
            break;
        }
        moves += count_moves(&next);
        *lines = ahead;
    }
    Record::read(start.up_to(lines), notes)
}

fn is_only_a_title(line: &Line) -> bool {
    is_title(line, Records::is_like_data)
}

fn is_only_numbers(line: &Line) -> bool {
    unnumbered(line).next().is_none()
}

fn is_move_one(line: &Line) -> bool {
    let is_one = MoveNumber::split(line.first_word())
        .is_some_and(|(number, _)| number.value == 1 && number.style != Style::Continued);
    is_one && unnumbered(line).next().is_some_and(is_like_a_move)
}

/// The line's words, less move numbers.
fn unnumbered<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    let words = line.words().map(|word| MoveNumber::split(word).map_or(word, |(_, rest)| rest));
    words.filter(|word| !word.is_empty() && !is_ellipsis(word))
}

/// Even inside punctuation, as in `O:c3`, or straight after a number.
fn holds_a_move(word: &str) -> bool {
    let is_move_after_number = |part: &str| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        // Sizes such as 5x6 and times such as 25T10 have letters past the last column.
        rest.starts_with(|c| matches!(c, 'a'..='p' | 'A'..='P')) && read_parts(rest).is_ok()
    };
    let mut parts = word.split(|c: char| !c.is_alphanumeric());
    is_like_a_move(word) || parts.any(|part| is_like_a_move(part) || is_move_after_number(part))
}

fn holds_a_position(line: &Line) -> bool {
    let next_words = line.words().skip(1).map(Some).chain([None]);
    line.words().zip(next_words).any(|(word, next)| {
        let board = word.rsplit([':', '=']).next().unwrap_or(word);
        PositionString::starts([board].into_iter().chain(next))
    })
}

fn holds_a_result(line: &Line) -> bool {
    let is_one_of = |word: &str, all: &[&str]| {
        all.iter().any(|one| one.eq_ignore_ascii_case(word.trim_end_matches(['.', ':', '!'])))
    };
    let mut pairs = line.words().zip(line.words().skip(1));
    line.words().any(|word| is_one_of(word, &["1-0", "0-1", "1/2-1/2", "½-½"]))
        || line.only_word().is_some_and(|word| is_one_of(word, &["draw", "resign", "resigns"]))
        || pairs.any(|(side, verb)| {
            is_one_of(side, &["O", "X"]) && is_one_of(verb, &["wins", "won", "resigns"])
        })
}

fn is_rules(line: &Line) -> bool {
    RulesLine::in_record(line).is_some()
}

fn is_preset(line: &Line) -> bool {
    line.only_word().and_then(named::<Preset>).is_some()
}

/// As JSON has one, or as a diagram does, after its number. `O,X` alone heads two columns of moves.
fn is_board_row(line: &Line) -> bool {
    let cells = line.words().flat_map(str::chars).skip_while(char::is_ascii_digit);
    cells.clone().all(|cell| "OXox.".contains(cell)) && cells.count() > 2
}
