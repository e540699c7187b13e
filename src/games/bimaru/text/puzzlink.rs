//! Links of puzz.link, on any host: `…?battleship/W/H/BODY//d`, or `…/BODY/COUNT/piece/…`.
//! A `retroships` link has segments in its cells, and no clues.

use super::label::{after_label, nothing_more};
use super::pieces::{Game, SHAPES, read_count, read_piece, read_preset, read_shape, write_fleet};
use super::run_length::{hints_by_cell, with_skips};
use super::values::side;
use crate::games::bimaru::rules::{Axis, Hint, Puzzle, Setup, Shape};
use crate::input::text::{Line, Lines, quoted};
use crate::input::{Invalid, Notes};

/// Far longer than that of the largest puzzle.
const LONGEST_LINK: usize = 1 << 15;

/// What a link's body says of one clue or cell.
#[derive(Clone, Copy)]
enum Value {
    Nothing,
    /// A hidden clue, or a ship cell of unknown shape.
    Unknown,
    Number(usize),
}

fn is_puzzle(word: &str) -> bool {
    word.split_once('?')
        .is_some_and(|(_, query)| query.matches('/').count() > 1 || query.contains("%2F"))
}

pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    first.words().any(is_puzzle)
}

pub(super) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Setup, Invalid> {
    let line = after_label(lines.next().expect("it was recognised"), is_puzzle, notes)?;
    nothing_more(line.words().skip(1), &line)?;
    let link = line.first_word();
    if link.len() > LONGEST_LINK {
        return Err(line.fault("this link is far too long for any board"));
    }
    let query = link.split_once('?').map_or("", |(_, query)| query);
    // Sites add their own parameters to the links that they pass on.
    let (path, added) = query.split_at(query.find(['&', '#']).unwrap_or(query.len()));
    if !added.is_empty() {
        notes.skipped(&Line { text: added, ..line }, "at the end of the link");
    }
    // Mail and Markdown put a link in brackets.
    let path = path.trim_end_matches(['/', '>', ')', '\'']).to_ascii_lowercase();
    read_path(&path.replace("%2f", "/"), &line)
}

fn read_path(path: &str, line: &Line) -> Result<Setup, Invalid> {
    let refuse = |detail: String| line.fault(detail);
    let parts: Vec<&str> = path.split('/').collect();
    let name = parts[0].strip_suffix("_edit").or(parts[0].strip_suffix("_play"));
    let game = Game::named(name.unwrap_or(parts[0]), "link").map_err(refuse)?;
    if parts.get(1).is_some_and(|flags| flags.starts_with("v:")) {
        return Err(
            line.fault("this link is marked as a variant, with rules that it does not give")
        );
    }
    let [_, width, height, body, count, pieces @ ..] = &parts[..] else {
        return Err(line.fault("this link is cut short: it should end with a fleet, such as //d"));
    };
    let width = side(width, line.number)?;
    let height = side(height, line.number)?;
    let fleet = read_fleet(count, pieces).map_err(refuse)?;

    let clue_count = if game.has_clues() { width + height } else { 0 };
    let values = read_values(body, clue_count + width * height).map_err(refuse)?;
    let (clues, cells) = values.split_at(clue_count);
    let clue = |value: &Value| match value {
        Value::Number(clue) => Some(*clue),
        Value::Nothing | Value::Unknown => None,
    };
    let mut columns: Vec<_> = clues.iter().map(clue).collect();
    columns.resize(width + height, None);
    let mut hints = Vec::new();
    for (index, value) in cells.iter().enumerate() {
        let shape = match value {
            Value::Nothing => continue,
            Value::Unknown => Shape::Ship,
            Value::Number(code) => read_shape(*code).map_err(refuse)?,
        };
        hints.push(Hint { row: index / width, column: index % width, shape });
    }
    let rows = columns.split_off(width);
    game.interpret(Setup { rows, columns, fleet, hints, ..Setup::default() }).map_err(refuse)
}

fn read_fleet(count: &str, pieces: &[&str]) -> Result<Vec<usize>, String> {
    if let ("", [name]) = (count, pieces) {
        return read_preset(name);
    }
    let count = read_count(count)?;
    if count != pieces.len() {
        return Err(format!("this link promises {count} pieces, but has {}", pieces.len()));
    }
    pieces.iter().map(|piece| read_piece(piece)).collect()
}

fn read_values(body: &str, count: usize) -> Result<Vec<Value>, String> {
    let hex = |digits: String| match usize::from_str_radix(&digits, 16) {
        Ok(number) => Ok(Value::Number(number)),
        Err(_) => Err(format!("{} is no clue or cell of a link", quoted(digits.trim_end()))),
    };
    let mut values = Vec::new();
    let mut letters = body.chars();
    while let Some(letter) = letters.next() {
        match letter {
            'g'..='z' => values.extend(('g'..=letter).map(|_| Value::Nothing)),
            '.' => values.push(Value::Unknown),
            '-' => values.push(hex(letters.by_ref().chain([' ']).take(2).collect())?),
            digit => values.push(hex(digit.into())?),
        }
        if values.len() > count {
            return Err("the link's cells run past the end of the board".into());
        }
    }
    values.resize(count, Value::Nothing);
    Ok(values)
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let fleet = write_fleet(puzzle.fleet())?;
    let clues = [puzzle.clues(Axis::Down), puzzle.clues(Axis::Across)].concat();
    if clues.iter().any(|clue| *clue > Some(0xff)) {
        return None;
    }
    let digits = |clue: usize| if clue < 16 { format!("{clue:x}") } else { format!("-{clue:x}") };
    let code = |cell: Shape| {
        SHAPES.iter().position(|shape| *shape == cell).map_or(".".into(), |code| code.to_string())
    };
    let clues = with_skips(clues.iter().map(|clue| clue.map(digits)), b'g');
    let cells = with_skips(hints_by_cell(puzzle).into_iter().map(|cell| cell.map(code)), b'g');
    let size = puzzle.size();
    Some(format!(
        "https://puzz.link/p?battleship/{}/{}/{clues}{cells}/{fleet}",
        size.width, size.height
    ))
}
