//! Shots as lines of text.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::games::battleship::rules::{History, MAX_SIDE, RawShot, Rules, Shot, ShotResult};
use crate::input::text::{Line, lines, quoted};
use crate::input::{Invalid, Size};

/// One shot a line, such as `4 5 miss` or `4 6 sunk 2`, after any title.
pub(crate) fn read_shots(text: &str) -> Result<Vec<RawShot>, Invalid> {
    let mut lines = lines(text).peekable();
    let title = lines.next_if(|line| !line.text.starts_with(|c: char| c.is_ascii_digit()));
    // A title with nothing under it is more likely a shot that is written wrongly.
    let only_title = title.filter(|_| lines.peek().is_none());
    let mut shots = only_title.into_iter().chain(lines).map(read_line);
    // With more shots than cells, one is refused for its place, so the rest need not be kept.
    let kept = shots.by_ref().take(MAX_SIDE * MAX_SIDE + 1).collect::<Result<_, _>>()?;
    shots.try_for_each(|shot| shot.map(drop))?;
    Ok(kept)
}

fn read_line(line: Line) -> Result<RawShot, Invalid> {
    read_words(line.words()).ok_or_else(|| {
        let detail = format!("{} is not like 4 5 miss, 4 5 hit or 4 5 sunk 2", quoted(line.text));
        Invalid::text(line.number, detail)
    })
}

fn read_words<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<RawShot> {
    let row = words.next()?.parse().ok()?;
    let column = words.next()?.parse().ok()?;
    let result = match words.next()?.to_lowercase().as_str() {
        "miss" => ShotResult::Miss,
        "hit" => ShotResult::Hit,
        "sunk" => ShotResult::Sunk,
        _ => return None,
    };
    let length = if result == ShotResult::Sunk { Some(words.next()?.parse().ok()?) } else { None };
    words.next().is_none().then_some(RawShot { row, column, result: Some(result), length })
}

/// Reads a row, a column and a result: `4 5 miss`, `4 5 hit` or `4 5 sunk 2`.
impl FromStr for Shot {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let raw = read_line(Line::new(1, text))?;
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

impl History {
    /// A game under `rules`, from a text with one [`Shot`] a line. `#` starts a comment.
    ///
    /// # Errors
    ///
    /// If a line is not a shot, or [`record`](Self::record) would refuse one.
    pub fn from_text(rules: Rules, text: &str) -> Result<Self, Invalid> {
        Self::from_raw(rules, &read_shots(text)?)
    }
}

/// Writes a line for each shot, as [`History::from_text`] reads them. The rules are not written.
impl Display for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shots().try_for_each(|shot| writeln!(f, "{shot}"))
    }
}
