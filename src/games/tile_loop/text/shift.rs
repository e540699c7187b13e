//! One word of moves, in any notation.

use std::str::FromStr;

use super::notation::Notation;
use crate::games::tile_loop::rules::Axis;

/// Word processors turn the first into the others.
const PRIMES: [char; 3] = ['\'', '’', '′'];

/// A shift as it is written, whether or not the board has that line.
pub(super) struct Shift {
    pub axis: Axis,
    /// From 0.
    pub line: usize,
    /// The line is counted from the bottom, or from the right.
    pub from_far_side: bool,
    /// Positive is right or down.
    pub steps: i8,
}

impl Shift {
    /// Forms that clash with ours are read only if their notation is named.
    pub fn read(word: &str, notation: Option<Notation>) -> Option<Self> {
        let parts = Parts::of(word)?;
        match notation {
            Some(Notation::Sign) => parts.sign(),
            Some(Notation::Xyz)
                if parts.after.is_empty() && matches!(parts.letter, b'R' | b'C') =>
            {
                Parts { after: "0", ..parts }.xyz()
            }
            _ => parts.single_step().or_else(|| parts.xyz()),
        }
    }
}

/// Every notation has a letter, with perhaps a number on either side, and perhaps a last `'`.
#[derive(Clone, Copy)]
struct Parts<'a> {
    before: &'a str,
    letter: u8,
    after: &'a str,
    has_prime: bool,
}

impl<'a> Parts<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let bare = word.strip_suffix(PRIMES).unwrap_or(word);
        let at = bare.find(|c: char| c.is_ascii_alphabetic())?;
        Some(Self {
            before: &bare[..at],
            letter: bare.as_bytes()[at],
            after: &bare[at + 1..],
            has_prime: bare.len() < word.len(),
        })
    }

    /// Our `2l`, or Codewars' `L2`.
    fn single_step(self) -> Option<Shift> {
        let (axis, steps) = match self.letter.to_ascii_lowercase() {
            b'l' => (Axis::Row, -1),
            b'r' => (Axis::Row, 1),
            b'u' => (Axis::Column, -1),
            b'd' => (Axis::Column, 1),
            _ => return None,
        };
        let line = match (self.before, self.after, self.has_prime) {
            (line, "", false) | ("", line, false) => line.parse().ok()?,
            _ => return None,
        };
        Some(Shift { axis, line, from_far_side: false, steps })
    }

    /// The steps, the axis and the line: `-2R0`. Its `R1` means the same as Codewars'.
    fn xyz(self) -> Option<Shift> {
        let axis = match self.letter.to_ascii_lowercase() {
            b'r' => Axis::Row,
            b'c' => Axis::Column,
            _ => return None,
        };
        let steps = match self.before.strip_prefix(['-', '−', '–']) {
            Some(amount) if amount.starts_with(['-', '+']) => return None,
            Some(amount) => i8::try_from(-or_one::<i16>(amount)?).ok()?,
            None => or_one(self.before)?,
        };
        Some(Shift { axis, line: self.after.parse().ok()?, from_far_side: self.has_prime, steps })
    }

    /// The line from 1, the axis and the steps: `3L2'`. A small letter would be a wide move.
    fn sign(self) -> Option<Shift> {
        let axis = match self.letter {
            b'U' => Axis::Row,
            b'L' => Axis::Column,
            _ => return None,
        };
        let line = or_one::<usize>(self.before)?.checked_sub(1)?;
        let amount = or_one::<i8>(self.after).filter(|&amount| amount > 0)?;
        let steps = if self.has_prime { -amount } else { amount };
        Some(Shift { axis, line, from_far_side: false, steps })
    }
}

fn or_one<T: FromStr>(number: &str) -> Option<T> {
    if number.is_empty() { "1" } else { number }.parse().ok()
}
