//! What the readers share: numbers, clues, fleets and hints, refused with their line.

use crate::games::bimaru::rules::{Hint, MAX_HINTS, MAX_SHIPS, MAX_SIDE};
use crate::input::text::{Line, quoted, whole_number};
use crate::input::{Invalid, counted};

pub(super) fn number(word: &str, line: usize) -> Result<usize, Invalid> {
    whole_number(word).ok_or_else(|| {
        Invalid::text(line, format!("expected a number from 0 up, not {}", quoted(word)))
    })
}

/// `-` is a clue that is not given.
pub(super) fn clue(word: &str, line: usize) -> Result<Option<usize>, Invalid> {
    if word == "-" { Ok(None) } else { number(word, line).map(Some) }
}

/// One line's clues. A few too many are left for the puzzle to refuse, which says how many.
pub(super) fn clues<'a>(
    words: impl Iterator<Item = &'a str>,
    line: usize,
) -> Result<Vec<Option<usize>>, Invalid> {
    const MOST_READ: usize = MAX_SIDE * MAX_SIDE;
    let read = words.take(MOST_READ + 1).map(|word| clue(word, line));
    let clues: Vec<_> = read.collect::<Result<_, _>>()?;
    if clues.len() > MOST_READ {
        return Err(too_many(line, format!("a side has up to {MAX_SIDE} clues")));
    }
    Ok(clues)
}

/// The clues of all the rows or of all the columns, as `name` says in the singular.
pub(super) fn clues_for<'a>(
    (count, name): (usize, &str),
    words: impl Iterator<Item = &'a str>,
    line: usize,
) -> Result<Vec<Option<usize>>, Invalid> {
    let clues = clues(words, line)?;
    if clues.len() != count {
        let (lines, given) = (counted(count, name), counted(clues.len(), "clue"));
        let detail = format!("the board has {lines}, but this gives {given}");
        return Err(Invalid::text(line, detail));
    }
    Ok(clues)
}

/// A line that a format must have, after the one numbered `last`.
pub(super) fn needed<'a>(
    line: Option<Line<'a>>,
    what: &str,
    last: usize,
) -> Result<Line<'a>, Invalid> {
    line.ok_or_else(|| Invalid::text(last, format!("the puzzle ends before {what}")))
}

/// Adds a hint with its line, if a puzzle may have so many.
pub(super) fn add_hint(
    hints: &mut Vec<(usize, Hint)>,
    line: usize,
    hint: Hint,
) -> Result<(), Invalid> {
    if hints.len() == MAX_HINTS {
        return Err(too_many(line, format!("a puzzle may have up to {MAX_HINTS} hints")));
    }
    hints.push((line, hint));
    Ok(())
}

fn too_many(line: usize, detail: String) -> Invalid {
    Invalid { code: "out-of-range", ..Invalid::text(line, detail) }
}

pub(super) fn side(word: &str, line: usize) -> Result<usize, Invalid> {
    match number(word, line)? {
        side @ 1..=MAX_SIDE => Ok(side),
        side => Err(Invalid::text(line, format!("a side is from 1 to {MAX_SIDE}, not {side}"))),
    }
}

/// From the number of ships of each length, starting at length 1.
pub(super) fn fleet_from_counts(
    counts: impl IntoIterator<Item = Result<usize, Invalid>>,
    line: usize,
) -> Result<Vec<usize>, Invalid> {
    let mut fleet = Vec::new();
    for (count, length) in counts.into_iter().zip(1..) {
        add_ships(&mut fleet, count?, length, line)?;
    }
    Ok(fleet)
}

pub(super) fn add_ships(
    fleet: &mut Vec<usize>,
    count: usize,
    length: usize,
    line: usize,
) -> Result<(), Invalid> {
    if count > MAX_SHIPS - fleet.len() {
        return Err(Invalid::text(line, format!("a fleet may have up to {MAX_SHIPS} ships")));
    }
    fleet.extend(std::iter::repeat_n(length, count));
    Ok(())
}

/// Takes hints with their lines, so that one off the board is refused where it stands.
pub(super) fn on_the_board(
    hints: Vec<(usize, Hint)>,
    height: usize,
    width: usize,
) -> Result<Vec<Hint>, Invalid> {
    let check = |(line, hint): (usize, Hint)| {
        if hint.row < height && hint.column < width {
            return Ok(hint);
        }
        let detail =
            format!("{} is off the {height}x{width} board, which counts from 0", hint.place());
        Err(Invalid::text(line, detail))
    };
    hints.into_iter().map(check).collect()
}
