//! A shot as a line of text.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::games::battleship::rules::{History, MAX_SIDE, RawShot, Shot, ShotResult};
use crate::input::text::{Line, quoted, whole_number};
use crate::input::{Invalid, Size};

pub(super) fn read_line(line: &Line) -> Result<RawShot, Invalid> {
    let why = match read_words(line.words()) {
        Some(RawShot { result: Some(ShotResult::Sunk), length: None, .. }) => {
            "lacks the ship's length, as in 4 5 sunk 2"
        }
        Some(shot) => return Ok(shot),
        None => "is not like 4 5 miss, B7 hit or 4 5 sunk 2",
    };
    Err(line.fault(format!("{} {why}", quoted(line.text))))
}

fn read_words<'a>(words: impl Iterator<Item = &'a str>) -> Option<RawShot> {
    let mut words = words.peekable();
    // In `sunk 2 4 5` the length could be either end, so that result must follow its cell.
    let first = words.next_if(|word| read_result(word).is_some_and(|it| it != ShotResult::Sunk));
    let (row, column) = read_place(&mut words)?;
    let result = read_result(first.or_else(|| words.next())?)?;
    let length = match words.next_if(|_| result == ShotResult::Sunk) {
        Some(word) => Some(whole_number(word)?),
        None => None,
    };
    words.next().is_none().then_some(RawShot { row, column, result: Some(result), length })
}

pub(super) fn read_result(word: &str) -> Option<ShotResult> {
    let all = [("miss", ShotResult::Miss), ("hit", ShotResult::Hit), ("sunk", ShotResult::Sunk)];
    all.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, result)| result)
}

/// Takes a row and a column, which may be off any board: two numbers from 0, or, as on the boxed
/// game, a letter and a number from 1.
pub(super) fn read_place<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<(i32, i32)> {
    let mut words = words.map(|word| word.trim_matches(['(', ')', '[', ']', ':']));
    let first = words.next()?;
    let Some(rest) = first.strip_prefix(|c: char| c.is_ascii_alphabetic()) else {
        return Some((whole_number(first)?, whole_number(words.next()?)?));
    };
    let row = first.as_bytes()[0].to_ascii_lowercase() - b'a';
    let number =
        if rest.is_empty() { words.next()? } else { rest.strip_prefix('-').unwrap_or(rest) };
    Some((row.into(), whole_number::<u8>(number)?.checked_sub(1)?.into()))
}

/// Reads a cell and a result: `4 5 miss`, `4 5 hit` or `4 5 sunk 2`. That cell is also `E6`.
impl FromStr for Shot {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let raw = read_line(&Line::new(1, text))?;
        raw.on(Size { height: MAX_SIDE, width: MAX_SIDE }).ok_or_else(|| {
            Invalid::new("illegal-shot", format!("{} is off every board", raw.place()))
        })
    }
}

/// Writes the row, the column and any result.
impl Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cell().row(), self.cell().column())?;
        if let Some(result) = self.result() {
            write!(f, " {result}")?;
        }
        if let Some(length) = self.length() {
            write!(f, " {length}")?;
        }
        Ok(())
    }
}

/// Writes a line for each shot, as [`History::from_text`] reads them. The rules are not written.
impl Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shots().try_for_each(|shot| writeln!(f, "{shot}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::battleship::rules::Cell;

    #[test]
    fn a_shot_has_many_spellings() {
        let shot = Shot::hit(Cell::at(1, 6));
        for text in [
            "1 6 hit",
            "B7 hit",
            "b-7: HIT",
            "B,7,hit",
            "hit 1 6",
            "hit B7",
            "(1, 6) hit",
            "1.0,6.0,hit",
        ] {
            assert_eq!(text.parse(), Ok(shot), "{text}");
        }
        for text in
            ["B0 hit", "B--7 hit", "B7 7 hit", "B7 hit 4", "hit B7 miss", "1.5 6 hit", "7B hit"]
        {
            assert!(text.parse::<Shot>().is_err(), "{text}");
        }
    }

    #[test]
    fn every_shot_reads_back() {
        for cell in (0..MAX_SIDE).flat_map(|row| (0..MAX_SIDE).map(move |at| Cell::at(row, at))) {
            for shot in [Shot::miss(cell), Shot::hit(cell), Shot::sunk(cell, 3)] {
                assert_eq!(shot.to_string().parse(), Ok(shot));
            }
        }
    }
}
