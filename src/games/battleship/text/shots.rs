//! A shot as a line of text.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::cell_name::{WrittenCell, without_punctuation};
use super::given::{GivenShot, Spelling};
use super::ship_name::{KNOWN_NAMES, look_up};
use crate::games::battleship::rules::{Letters, MAX_SIDE, RawShot, Shot, ShotResult};
use crate::input::text::{Line, quoted, whole_number};
use crate::input::{Invalid, Size};

/// Words that may stand before a ship's name, as in "sunk my battleship".
const ARTICLES: [&str; 4] = ["a", "the", "my", "your"];
/// More than any name has, with its article and a length.
const MOST_WORDS_OF_A_SHIP: usize = 5;

enum Unreadable {
    Shape,
    Ship,
}

pub(super) fn read_line(line: &Line) -> Result<GivenShot, Invalid> {
    read_words(line.words()).map_err(|part| {
        let found = quoted(line.text);
        line.fault(match part {
            Unreadable::Shape => format!("{found} is not like B7 miss, 4 5 hit or B7 sunk 2"),
            Unreadable::Ship => {
                format!("{found} does not end in a ship's length, or in {KNOWN_NAMES}")
            }
        })
    })
}

fn read_words<'a>(words: impl Iterator<Item = &'a str>) -> Result<GivenShot, Unreadable> {
    let mut words = words.map(without_punctuation).peekable();
    let leading = words.next_if(|word| read_result(word).is_some());
    let cell = WrittenCell::take(&mut words).ok_or(Unreadable::Shape)?;
    let result = leading.or_else(|| words.next()).and_then(read_result).ok_or(Unreadable::Shape)?;
    let shot = GivenShot { result: Some(result), ..GivenShot::at(cell) };

    let about_ship: Vec<&str> = words.take(MOST_WORDS_OF_A_SHIP).collect();
    if about_ship.is_empty() {
        return Ok(shot);
    }
    // In `sunk 2 4 5` the length could be either end, so a length must follow its result.
    if result == ShotResult::Miss || (leading.is_some() && shot.cell.is_none()) {
        return Err(Unreadable::Shape);
    }
    with_ship(shot, &about_ship).ok_or(Unreadable::Ship)
}

/// Adds a name, a length, or a name and then a length.
fn with_ship(shot: GivenShot, words: &[&str]) -> Option<GivenShot> {
    let is_article = |word: &str| ARTICLES.iter().any(|known| known.eq_ignore_ascii_case(word));
    let words = &words[usize::from(is_article(words[0]))..];
    let length = whole_number(words.last()?);
    let ship = match &words[..words.len() - usize::from(length.is_some())] {
        [] => None,
        name => Some(look_up(&name.join(" "))?.0.to_owned()),
    };
    Some(GivenShot { length, ship, ..shot })
}

pub(super) fn read_result(word: &str) -> Option<ShotResult> {
    let all = [("miss", ShotResult::Miss), ("hit", ShotResult::Hit), ("sunk", ShotResult::Sunk)];
    all.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, result)| result)
}

/// A shot that a player types, with its cell in letters. A result alone is that of `usual_cell`.
pub(crate) fn read_typed_shot(
    text: &str,
    usual_cell: &str,
    letters: Letters,
    fleet: &[usize],
) -> Result<RawShot, Invalid> {
    let line = Line::new(1, text);
    let in_full = format!("{usual_cell} {text}");
    let shot = read_line(&line).or_else(|_| read_line(&Line::new(1, &in_full)));
    match shot {
        Ok(shot) if shot.cell.is_some() => {
            Spelling { letters, is_lettered: true }.shot(&shot, fleet)
        }
        _ => Err(line.fault(format!(
            "{} is not like miss, hit, sunk 3 or sunk carrier, with or without a cell such as B7 \
             before it",
            quoted(line.text)
        ))),
    }
}

/// Reads a cell, a result, and any length or name of a ship: `4 5 miss`, `E6 hit`, `E6 hit 4`,
/// `E6 sunk` or `E6 sunk carrier`. Those are all one cell.
impl FromStr for Shot {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let any_fleet = Vec::from_iter(1..=MAX_SIDE);
        let raw = Spelling::default().shot(&read_line(&Line::new(1, text))?, &any_fleet)?;
        raw.on(Size { height: MAX_SIDE, width: MAX_SIDE }).ok_or_else(|| {
            Invalid::new("illegal-shot", format!("{} is off every board", raw.place))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::battleship::rules::Cell;

    #[test]
    fn a_shot_has_many_spellings() {
        for (plain, spellings) in [
            ("1 6 hit", &["B7 hit", "b-7: HIT", "B,7,hit", "hit 1 6", "hit B7"][..]),
            ("1 6 hit", &["(1, 6) hit", "1.0,6.0,hit", "hit: B7"]),
            ("1 6 hit 4", &["B7 hit 4", "B7 hit battleship", "hit B7 4", "B7: hit (4)"]),
            ("1 6 sunk", &["B7 sunk", "sunk B7", "sunk 1 6"]),
            ("1 6 sunk 2", &["B7 sunk Patrol Boat", "B7,sunk,patrol_boat", "B7 sunk destroyer 2"]),
            ("1 6 sunk 5", &["B7 sunk my carrier", "B7 sunk the aircraft carrier (5)"]),
        ] {
            for text in spellings {
                assert_eq!(text.parse::<Shot>().unwrap().to_string(), plain, "{text}");
            }
        }
    }

    #[test]
    fn what_could_mean_two_things_or_none_is_refused() {
        for texts in [
            ["B0 hit", "B--7 hit", "B7 7 hit", "hit B7 miss", "1.5 6 hit", "7B hit"],
            ["sunk 2 4 5", "B7 miss 2", "B7 sunk the", "B7 sunk 2 3", "B7 hit sunk", "B7 hit -1"],
            ["B7 sunk destroyer", "B7 sunk carrier 4", "B7 sunk raft", "B7", "sunk", ""],
        ] {
            for text in texts {
                assert!(text.parse::<Shot>().is_err(), "{text}");
            }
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
