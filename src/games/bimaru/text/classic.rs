//! `ROW …`, `COLUMN …`, the number of hints, then `HINT row column letter`.

use super::csplib;
use super::values::{add_hint, clue, clues, number, on_the_board};
use crate::games::bimaru::rules::{
    Axis, Hint, Puzzle, STANDARD_FLEET, Setup, Shape, standard_fleet,
};
use crate::input::text::{Line, Lines, quoted, whole_number};
use crate::input::{Invalid, Notes, counted};

fn keyword(line: &Line) -> Option<&'static str> {
    let word = line.first_word().trim_end_matches(':');
    ["ROW", "COLUMN", "HINT"].into_iter().find(|known| word.eq_ignore_ascii_case(known))
}

/// The number of hints, if that is what the line gives.
fn count(line: &Line) -> Option<usize> {
    whole_number(line.only_word()?.trim_end_matches(':'))
}

/// A title may start with a keyword too, but does not go on with numbers.
pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    let is_clue = |word| clue(word, first.number).is_ok();
    keyword(first).is_some() && first.words().skip(1).take(2).any(is_clue)
}

pub(super) fn read(lines: &mut Lines, _: &mut Notes) -> Result<Setup, Invalid> {
    let start = lines.clone();
    let mut seen = Seen::default();
    let mut rest = lines.clone();
    while let Some(line) = rest.next()
        && seen.takes(&line, &rest)
    {
        *lines = rest.clone();
    }
    read_lines(start.up_to(lines))
}

/// What a puzzle has had so far, which tells where it ends.
#[derive(Default)]
struct Seen {
    clue_lines: Vec<&'static str>,
    promised: Option<usize>,
    hints: usize,
}

impl Seen {
    fn takes(&mut self, line: &Line, rest: &Lines) -> bool {
        let next = rest.peek().and_then(|next| keyword(&next));
        let is_repeat = |keyword: &str| self.clue_lines.contains(&keyword);
        match keyword(line) {
            Some("HINT") => self.hints += 1,
            Some(name) => {
                // If this puzzle lacks a line of clues, it must not take the next one's.
                let is_past_clues = self.promised.is_some() || self.hints > 0;
                if is_repeat(name) || (is_past_clues && next.is_some_and(is_repeat)) {
                    return false;
                }
                self.clue_lines.push(name);
            }
            None if self.promised.is_none() && count(line).is_some() => self.promised = count(line),
            // That format's hints have the same keyword.
            None if csplib::starts(line, rest) => return false,
            // A wrong line is the puzzle's if more of the puzzle follows it, or a hint is due.
            None if next.is_some_and(|next| !is_repeat(next)) => {}
            None if self.promised > Some(self.hints) => self.promised = Some(self.hints),
            None => return false,
        }
        true
    }
}

fn read_lines(lines: Lines) -> Result<Setup, Invalid> {
    let first = lines.peek().map_or(1, |line| line.number);
    let mut rows = None;
    let mut columns = None;
    let mut promised = None;
    let mut hints = Vec::new();
    for line in lines {
        let read_clues = || clues(line.words().skip(1), line.number);
        match keyword(&line) {
            Some("ROW") => rows = Some(read_clues()),
            Some("COLUMN") => columns = Some(read_clues()),
            Some("HINT") => add_hint(&mut hints, line.number, read_hint(&line)?)?,
            _ if promised.is_none() && count(&line).is_some() => {
                promised = count(&line).map(|count| (line.number, count));
            }
            _ => {
                let found = quoted(line.text);
                return Err(line.fault(format!("expected a ROW, COLUMN or HINT line, not {found}")));
            }
        }
    }
    let missing = |name| Invalid::text(first, format!("the puzzle has no {name} line"));
    let rows = rows.ok_or_else(|| missing("ROW"))??;
    let columns = columns.ok_or_else(|| missing("COLUMN"))??;
    if let Some((line, count)) = promised.filter(|(_, count)| *count != hints.len()) {
        let detail = format!("this promises {}, but has {}", counted(count, "hint"), hints.len());
        return Err(Invalid::text(line, detail));
    }
    let hints = on_the_board(hints, rows.len(), columns.len())?;
    Ok(Setup { rows, columns, fleet: standard_fleet(), hints, ..Setup::default() })
}

fn read_hint(line: &Line) -> Result<Hint, Invalid> {
    let words: Vec<&str> = line.words().take(5).collect();
    let [_, row, column, letter] = words[..] else {
        return Err(Invalid::text(line.number, "a hint is HINT, a row, a column and a letter"));
    };
    let shape = letter.parse().ok().and_then(Shape::of_letter).ok_or_else(|| {
        let detail = format!("a hint's letter is one of W C T B L R M, not {}", quoted(letter));
        Invalid::text(line.number, detail)
    })?;
    Ok(Hint { row: number(row, line.number)?, column: number(column, line.number)?, shape })
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let hints = puzzle.hints();
    if puzzle.fleet() != STANDARD_FLEET || hints.iter().any(|hint| hint.shape == Shape::Ship) {
        return None;
    }
    let clues = |axis| -> Option<String> {
        puzzle.clues(axis).iter().map(|clue| clue.map(|clue| format!("\t{clue}"))).collect()
    };
    let rows = clues(Axis::Across)?;
    let columns = clues(Axis::Down)?;
    let mut text = format!("ROW{rows}\nCOLUMN{columns}\n{}\n", hints.len());
    for Hint { row, column, shape } in hints {
        text += &format!("HINT\t{row}\t{column}\t{}\n", shape.letter().to_ascii_uppercase());
    }
    Some(text)
}
