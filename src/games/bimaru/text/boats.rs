//! Game IDs of Boats: `WxHf<longest>[d<level>],<counts by length>:<clues>,<cells>`.

use strum::VariantArray;

use super::label::{after_label, nothing_more};
use super::run_length::{hints_by_cell, with_skips};
use super::values::{clues, fleet_from_counts, number, side};
use crate::games::bimaru::rules::{Axis, Hint, Puzzle, Setup, Shape};
use crate::input::text::{Line, Lines, quoted, words};
use crate::input::{Invalid, Notes};

/// In the order of [`Shape`]'s variants.
const LETTERS: &str = "WSTBLRCV";
/// Boats refuses an ID with a longer one.
const LONGEST_SHIP: usize = 9;

/// The width, the height, and what follows the `f`, if a word starts as an ID does.
fn parameters(word: &str) -> Option<[&str; 3]> {
    let (width, rest) = word.split_once(['x', 'X'])?;
    let (height, fleet) = rest.split_once(['f', 'F'])?;
    width.parse::<u64>().and(height.parse::<u64>()).ok()?;
    Some([width, height, fleet])
}

fn is_head(word: &str) -> bool {
    parameters(word).is_some()
}

pub(super) fn starts(first: &Line, _: &Lines) -> bool {
    let is_only_settings = || first.words().skip(1).all(|word| word.parse::<u64>().is_ok());
    first.words().any(is_head) && (first.text.contains(':') || is_only_settings())
}

pub(super) fn read(lines: &mut Lines, notes: &mut Notes) -> Result<Setup, Invalid> {
    let id = after_label(lines.next().expect("it was recognised"), is_head, notes)?;
    let line = id.number;
    let (settings, description) = id.text.split_once(':').ok_or_else(|| {
        id.fault("this has only Boats' settings or a seed; a game ID goes on with : and the clues")
    })?;
    let mut settings = words(settings);
    let head = settings.next().and_then(parameters);
    let [width, height, longest] = head.ok_or_else(|| id.fault("an ID starts as 6x6f3 does"))?;
    let width = side(width, line)?;
    let height = side(height, line)?;
    let fleet = read_fleet(longest, settings, line)?;

    let mut parts = words(description);
    let mut columns = clues(parts.by_ref().take(width + height), line)?;
    if columns.len() < width + height {
        let detail = format!("this ID needs {} clues, not {}", width + height, columns.len());
        return Err(id.fault(detail));
    }
    let hints = read_cells(parts.next().unwrap_or_default(), height, width, line)?;
    nothing_more(parts, &id)?;
    Ok(Setup { rows: columns.split_off(width), columns, fleet, hints, ..Setup::default() })
}

/// `longest` may go on with the level of difficulty.
fn read_fleet<'a>(
    longest: &str,
    counts: impl Iterator<Item = &'a str> + Clone,
    line: usize,
) -> Result<Vec<usize>, Invalid> {
    let longest = side(longest.split(char::is_alphabetic).next().unwrap_or_default(), line)?;
    match counts.clone().count() {
        // One of the longest, two of the next, and so on.
        0 => fleet_from_counts((1..=longest).rev().map(Ok), line),
        found if found == longest => fleet_from_counts(counts.map(|word| number(word, line)), line),
        found => {
            let detail = format!("f{longest} needs {longest} counts of ships, not {found}");
            Err(Invalid::text(line, detail))
        }
    }
}

fn read_cells(text: &str, height: usize, width: usize, line: usize) -> Result<Vec<Hint>, Invalid> {
    let mut hints = Vec::new();
    let mut index = 0;
    for letter in text.chars() {
        if letter.is_ascii_lowercase() {
            index += letter as usize - 'a' as usize + 1;
        } else if let Some(code) = LETTERS.find(letter) {
            hints.push(Hint {
                row: index / width,
                column: index % width,
                shape: Shape::VARIANTS[code],
            });
            index += 1;
        } else {
            let found = quoted(&letter.to_string());
            return Err(Invalid::text(
                line,
                format!("a cell is a–z or one of {LETTERS}, not {found}"),
            ));
        }
        if index > height * width {
            let detail =
                format!("the cells run past the {height}x{width} board; letter case matters");
            return Err(Invalid::text(line, detail));
        }
    }
    // Such skips lead to nothing, so they are a stray word, or an ID that has lost its capitals.
    if hints.is_empty() && (1..height * width).contains(&index) {
        let detail = format!("the cells {} have no capital; letter case matters", quoted(text));
        return Err(Invalid::text(line, detail));
    }
    Ok(hints)
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let longest = puzzle.fleet().first().copied().filter(|length| *length <= LONGEST_SHIP)?;
    let ships = |length| puzzle.fleet().iter().filter(|ship| **ship == length).count();
    let counts: String = (1..=longest).map(|length| format!(",{}", ships(length))).collect();
    let clues = puzzle.clues(Axis::Down).iter().chain(puzzle.clues(Axis::Across));
    let clues: String = clues.map(|clue| clue.map_or("-,".into(), |n| format!("{n},"))).collect();
    let letter = |shape: Shape| LETTERS[shape as usize..][..1].to_owned();
    let cells = with_skips(hints_by_cell(puzzle).into_iter().map(|cell| cell.map(letter)), b'a');
    let cells = cells.trim_end_matches(|c: char| c.is_ascii_lowercase());
    let size = puzzle.size();
    Some(format!("{}x{}f{longest}{counts}:{clues}{cells}", size.width, size.height))
}
