//! Finding a puzzle's keys and blocks, and reading its size, fleet and clues.

use strum::EnumString;

use super::problem::{CELLS, Kind};
use crate::games::bimaru::rules::{Setup, standard_fleet};
use crate::games::bimaru::text::values::{clues_for, fleet_from_counts, number, side};
use crate::input::text::{Line, Lines, is_link, quoted};
use crate::input::{Invalid, Notes, Size};

/// Keys that say nothing of the puzzle. Any other is ignored too, but may be a slip, so is reported.
const CREDITS: [&str; 16] = [
    "author", "solver", "source", "info", "infotext", "title", "date", "rights", "mail", "unit",
    "depth", "layout", "options", "check", "pid", "rating",
];

#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(ascii_case_insensitive)]
enum Key {
    Begin,
    End,
    Puzzle,
    Size,
    Rows,
    Cols,
    Ships,
    Rlabels,
    Clabels,
    Problem,
    Solution,
    Moves,
}

impl Key {
    fn of(line: &Line) -> Option<Self> {
        let key = Self::named_by(line)?;
        let has_value =
            matches!(key, Self::Puzzle | Self::Size | Self::Rows | Self::Cols | Self::Ships);
        (has_value || line.only_word().is_some()).then_some(key)
    }

    fn named_by(line: &Line) -> Option<Self> {
        line.first_word().trim_matches(['[', ']', ':']).parse().ok()
    }

    fn heads_data(self) -> bool {
        matches!(self, Self::Rlabels | Self::Clabels | Self::Problem)
    }
}

/// A key's line, and the lines of its block if it has one.
struct Entry<'a> {
    key: Key,
    line: Line<'a>,
    block: Lines<'a>,
}

/// Titles have such words too, so a key counts only if the rest of a puzzle is seen to follow it.
pub(in crate::games::bimaru::text) fn starts(first: &Line, rest: &Lines) -> bool {
    const MOST_KEYS: usize = 24;
    let Some(key) = Key::of(first) else { return false };
    let later = rest.clone().take(MOST_KEYS).filter_map(|line| Key::of(&line));
    let mut own = later.take_while(|later| *later != key && *later != Key::Begin);
    match key {
        Key::Begin => own.next().is_some(),
        Key::Puzzle => {
            kind_named_by(first).is_some()
                || (first.words().count() == 2 && own.any(Key::heads_data))
        }
        Key::Size | Key::Rows | Key::Cols | Key::Ships => own.any(Key::heads_data),
        Key::Rlabels | Key::Clabels => true,
        Key::Problem | Key::Solution | Key::Moves | Key::End => false,
    }
}

fn kind_named_by(line: &Line) -> Option<Kind> {
    line.words().nth(1)?.parse().ok()
}

/// `starts_puzzle` tells where a puzzle in another format ends a block that this one ignores.
pub(in crate::games::bimaru::text) fn read(
    lines: &mut Lines,
    notes: &mut Notes,
    starts_puzzle: fn(&Line, &Lines) -> bool,
) -> Result<Setup, Invalid> {
    let first = lines.peek().expect("it was recognised");
    let entries = entries(take_puzzle(lines, starts_puzzle), notes)?;
    let find = |key| entries.iter().find(|entry| entry.key == key);
    let kind = find(Key::Puzzle).map_or(Ok(Kind::Plain), |entry| read_kind(&entry.line, notes))?;

    let read_side = |key| {
        let missing = || first.fault("the puzzle has no size, nor rows and cols");
        let Entry { line, .. } = find(key).or(find(Key::Size)).ok_or_else(missing)?;
        match line.words().take(3).collect::<Vec<_>>()[..] {
            [_, value] => side(value, line.number),
            _ => Err(line.fault(format!("{} takes one number", quoted(line.first_word())))),
        }
    };
    let size = Size { height: read_side(Key::Rows)?, width: read_side(Key::Cols)? };
    let read_clues = |key, count, name| match find(key) {
        Some(Entry { line, block, .. }) => {
            let at = block.peek().unwrap_or(*line).number;
            clues_for((count, name), block.clone().flat_map(|line| line.words()), at)
        }
        None => Ok(vec![None; count]),
    };
    let mut setup = Setup {
        rows: read_clues(Key::Rlabels, size.height, "row")?,
        columns: read_clues(Key::Clabels, size.width, "column")?,
        fleet: find(Key::Ships).map_or(Ok(standard_fleet()), |ships| read_fleet(&ships.line))?,
        ..Setup::default()
    };
    match find(Key::Problem) {
        Some(Entry { line, block, .. }) => kind.read(block.clone(), line.number, &mut setup)?,
        None if kind == Kind::Plain => {}
        None => return Err(first.fault("this variant needs its cells, in a block headed problem")),
    }
    Ok(setup)
}

/// Up to `end`, or else to what starts another puzzle.
fn take_puzzle<'a>(lines: &mut Lines<'a>, starts_puzzle: fn(&Line, &Lines) -> bool) -> Lines<'a> {
    let start = lines.clone();
    let opening = lines.next().as_ref().and_then(Key::of);
    let mut is_ignoring = false;
    while let Some(line) = lines.peek() {
        let key = Key::of(&line);
        let may_be_other = is_link(line.first_word()) || (is_ignoring && key.is_none());
        if key == opening
            || key == Some(Key::Begin)
            || (may_be_other && starts_puzzle(&line, lines))
        {
            break;
        }
        is_ignoring |= matches!(key, Some(Key::Solution | Key::Moves));
        lines.next();
        if key == Some(Key::End) {
            break;
        }
    }
    start.up_to(lines)
}

fn entries<'a>(mut lines: Lines<'a>, notes: &mut Notes) -> Result<Vec<Entry<'a>>, Invalid> {
    let mut entries: Vec<Entry> = Vec::new();
    while let Some(line) = lines.next() {
        let name = line.first_word();
        let Some(key) = Key::of(&line) else {
            if Key::named_by(&line).is_some_and(Key::heads_data) {
                let found = quoted(name);
                return Err(
                    line.fault(format!("{found} heads a block, so it needs a line of its own"))
                );
            }
            if !has_a_key(&line) {
                let found = quoted(line.text);
                return Err(line.fault(format!("{found} is not under rlabels, clabels or problem")));
            }
            if !CREDITS.iter().any(|credit| name.eq_ignore_ascii_case(credit)) {
                notes.skipped(&line, "as an unknown key");
            }
            continue;
        };
        let block = lines.block(|line| match key {
            Key::Solution | Key::Moves => Key::of(line).is_none(),
            _ => key.heads_data() && !has_a_key(line),
        });
        if matches!(key, Key::Solution | Key::Moves) {
            continue;
        }
        if entries.iter().any(|earlier| earlier.key == key) {
            return Err(line.fault(format!("{} is given twice", quoted(name))));
        }
        entries.push(Entry { key, line, block });
    }
    Ok(entries)
}

/// Unlike a row or a line of clues, it starts with a word that is not made of cells.
fn has_a_key(line: &Line) -> bool {
    let word = line.first_word().trim_matches(['[', ']']);
    let is_cell = |letter: char| CELLS.has(letter) || letter.is_ascii_digit();
    word.len() > 1 && word.starts_with(char::is_alphabetic) && !word.chars().all(is_cell)
}

fn read_kind(line: &Line, notes: &mut Notes) -> Result<Kind, Invalid> {
    let mut words = line.words().skip(1);
    let name = quoted(words.next().unwrap_or_default());
    let Some(kind) = kind_named_by(line) else {
        let known = "battleships, battledigit, battleretro or battlemines";
        return Err(line.fault(format!("this puzzle is {name}, not {known}")));
    };
    if let Some(text) = words.next() {
        notes.skipped(&Line { text, ..*line }, "after the puzzle's name");
    }
    Ok(kind)
}

fn read_fleet(line: &Line) -> Result<Vec<usize>, Invalid> {
    if line.only_word().is_some() {
        return Err(line.fault("ships needs the number of each length, from length 1"));
    }
    fleet_from_counts(line.words().skip(1).map(|word| number(word, line.number)), line.number)
}
