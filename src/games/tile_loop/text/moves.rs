//! Moves as text, in our notation and in two other sites'.

use std::fmt::{self, Display};
use std::iter::RepeatN;
use std::str::FromStr;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::games::tile_loop::rules::{Axis, Move, Shape};
use crate::input::text::quoted;
use crate::input::{Invalid, StringList};

/// Other sites' ways of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopNotation)]
pub(crate) enum Notation {
    Codewars,
    Xyz,
}

impl Notation {
    pub fn write(self, moves: &[Move]) -> StringList {
        let codewars =
            |step: &Move| format!("{}{}", letter(*step).to_ascii_uppercase(), step.line());
        let xyz = |run: &[Move]| {
            let sign = if run[0].forward { "" } else { "-" };
            let axis = if run[0].axis == Axis::Row { 'R' } else { 'C' };
            format!("{sign}{}{axis}{}", run.len(), run[0].line())
        };
        match self {
            Self::Codewars => moves.iter().map(codewars).collect(),
            Self::Xyz => moves.chunk_by(Move::eq).map(xyz).collect(),
        }
    }
}

fn letter(step: Move) -> char {
    match (step.axis, step.forward) {
        (Axis::Row, true) => 'r',
        (Axis::Row, false) => 'l',
        (Axis::Column, true) => 'd',
        (Axis::Column, false) => 'u',
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.line(), letter(*self))
    }
}

/// Reads a shift by one cell, in any of the three notations.
impl FromStr for Move {
    type Err = Invalid;

    fn from_str(word: &str) -> Result<Self, Invalid> {
        match Shift::read(word.trim()) {
            Some(Shift { axis, line, steps: steps @ (-1 | 1) }) if line < Shape::LONGEST_SIDE => {
                Ok(Self::new(axis, line, steps > 0))
            }
            _ => Err(Invalid::new("illegal-move", not_a_move(word))),
        }
    }
}

fn not_a_move(word: &str) -> String {
    format!("{} is not a move, such as 2l or 0d", quoted(word))
}

/// The moves that a word in any of the three notations stands for, or what is wrong with it.
pub(super) fn read_moves(word: &str, shape: Shape) -> Result<RepeatN<Move>, String> {
    let Shift { axis, line, steps } = Shift::read(word.trim()).ok_or_else(|| not_a_move(word))?;
    let last = shape.lines(axis) - 1;
    if line > last {
        let name = if axis == Axis::Row { "row" } else { "column" };
        return Err(format!("{} shifts {name} {line}, but the last is {last}", quoted(word)));
    }
    Ok(std::iter::repeat_n(Move::new(axis, line, steps > 0), steps.unsigned_abs().into()))
}

/// A shift as it is written, whether or not the board has that line.
pub(super) struct Shift {
    axis: Axis,
    line: usize,
    /// Positive is right or down.
    steps: i8,
}

impl Shift {
    pub fn read(word: &str) -> Option<Self> {
        let at = word.find(|c: char| c.is_ascii_alphabetic())?;
        let before = &word[..at];
        let after = &word[at + 1..];
        let letter = word.as_bytes()[at].to_ascii_lowercase();

        // Only loopover.xyz has a number on both sides: the steps, and the line.
        if !before.is_empty() && !after.is_empty() {
            let axis = match letter {
                b'r' => Axis::Row,
                b'c' => Axis::Column,
                _ => return None,
            };
            return Some(Self { axis, line: after.parse().ok()?, steps: before.parse().ok()? });
        }

        let (axis, steps) = match letter {
            b'l' => (Axis::Row, -1),
            b'r' => (Axis::Row, 1),
            b'u' => (Axis::Column, -1),
            b'd' => (Axis::Column, 1),
            _ => return None,
        };
        let line = if before.is_empty() { after } else { before };
        Some(Self { axis, line: line.parse().ok()?, steps })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_is_written_and_read_back() {
        let shape = Shape::new(3, 5).unwrap();
        let read = |words: &[&str]| -> Vec<Move> {
            words.iter().flat_map(|word| read_moves(word, shape).unwrap()).collect()
        };
        let moves = read(&["0r", "0R", "2u", "1l", "4d"]);
        let codewars = ["R0", "R0", "U2", "L1", "D4"];
        let xyz = ["2R0", "-1C2", "-1R1", "1C4"];
        assert_eq!(Notation::Codewars.write(&moves), StringList::from_iter(codewars));
        assert_eq!(Notation::Xyz.write(&moves), StringList::from_iter(xyz));
        assert_eq!((read(&codewars), read(&xyz)), (moves.clone(), moves));
        for word in ["", "l", "3l", "5d", "0x", "-1l", "é0", "1L1", "999R0"] {
            assert!(read_moves(word, shape).is_err(), "{word}");
        }
    }
}
