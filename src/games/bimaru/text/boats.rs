//! Game IDs of Boats: `WxHf<longest>[d<level>],<counts by length>:<clues>,<cells>`.

use strum::VariantArray;

use super::run_length::{hints_by_cell, with_skips};
use super::values::{clue, fleet_from_counts, number, side};
use crate::games::bimaru::rules::{Axis, Hint, MAX_SIDE, Puzzle, Setup, Shape};
use crate::input::Invalid;
use crate::input::text::{self, quoted};

/// In the order of [`Shape`]'s variants.
const LETTERS: &str = "WSTBLRCV";
/// The ID of the largest board has about 1,400 letters.
const LONGEST_ID: usize = 1 << 14;

pub(super) fn read(text: &str) -> Option<Result<Setup, Invalid>> {
    text::lines(text).find_map(|line| {
        let letters = line.text.chars().filter(|c| !c.is_whitespace() && *c != '"');
        let id: String = letters.take(LONGEST_ID + 1).collect();
        let (parameters, description) = id.split_once(':')?;
        let parameters = parameters.to_ascii_lowercase();
        let (width, rest) = parameters.split_once('x')?;
        let (height, fleet) = rest.split_once('f')?;
        width.parse::<u64>().and(height.parse::<u64>()).ok()?;
        if id.len() > LONGEST_ID {
            return Some(Err(Invalid::text(line.number, "this ID is far too long for any board")));
        }
        Some(read_id([width, height, fleet, description], line.number))
    })
}

fn read_id([width, height, fleet, description]: [&str; 4], line: usize) -> Result<Setup, Invalid> {
    let width = side(width, line)?;
    let height = side(height, line)?;
    let mut parts = description.splitn(width + height + 1, ',');
    let clues = parts.by_ref().take(width + height).map(|word| clue(word, line));
    let mut columns = clues.collect::<Result<Vec<_>, _>>()?;
    if columns.len() < width + height {
        let detail = format!("this ID needs {} clues, not {}", width + height, columns.len());
        return Err(Invalid::text(line, detail));
    }
    Ok(Setup {
        rows: columns.split_off(width),
        columns,
        fleet: read_fleet(fleet, line)?,
        hints: read_cells(parts.next().unwrap_or_default(), height, width, line)?,
    })
}

fn read_fleet(text: &str, line: usize) -> Result<Vec<usize>, Invalid> {
    let mut parts = text.split(',');
    let head = parts.next().unwrap_or_default();
    let longest = side(head.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default(), line)?;
    let mut counts = parts.map(|word| number(word, line)).collect::<Result<Vec<_>, _>>()?;
    if counts.is_empty() {
        // One of the longest, two of the next, and so on.
        counts.extend((1..=longest).rev());
    }
    if counts.len() != longest {
        let detail = format!("f{longest} needs {longest} counts of ships, not {}", counts.len());
        return Err(Invalid::text(line, detail));
    }
    fleet_from_counts(counts.into_iter().map(Ok), line)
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
    Ok(hints)
}

pub(super) fn write(puzzle: &Puzzle) -> Option<String> {
    let longest = puzzle.fleet().first().copied().filter(|length| *length <= MAX_SIDE)?;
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
