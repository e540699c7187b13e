//! What the readers share: numbers, clues, fleets and hints, refused with their line.

use crate::games::bimaru::rules::{Hint, MAX_SHIPS, MAX_SIDE};
use crate::input::Invalid;
use crate::input::text::quoted;

pub(super) fn number(word: &str, line: usize) -> Result<usize, Invalid> {
    word.trim().parse().map_err(|_| {
        Invalid::text(line, format!("expected a number from 0 up, not {}", quoted(word)))
    })
}

/// `-` is a clue that is not given.
pub(super) fn clue(word: &str, line: usize) -> Result<Option<usize>, Invalid> {
    if word.trim() == "-" { Ok(None) } else { number(word, line).map(Some) }
}

pub(super) fn side(word: &str, line: usize) -> Result<usize, Invalid> {
    match number(word, line)? {
        side @ 1..=MAX_SIDE => Ok(side),
        side => Err(Invalid::text(line, format!("a side is from 1 to {MAX_SIDE}, not {side}"))),
    }
}

/// From the number of ships of each length, starting at length 1.
pub(super) fn fleet_from_counts(counts: &[usize], line: usize) -> Result<Vec<usize>, Invalid> {
    let ships =
        counts.iter().zip(1..).flat_map(|(&count, length)| std::iter::repeat_n(length, count));
    let fleet: Vec<usize> = ships.take(MAX_SHIPS + 1).collect();
    if fleet.len() > MAX_SHIPS {
        return Err(Invalid::text(line, format!("a fleet may have up to {MAX_SHIPS} ships")));
    }
    Ok(fleet)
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
