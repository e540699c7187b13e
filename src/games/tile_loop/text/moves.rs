//! From a word to the moves that it stands for.

use std::iter::RepeatN;
use std::str::FromStr;

use super::notation::Notation;
use super::shift::Shift;
use crate::games::tile_loop::rules::{Axis, Move, Shape};
use crate::input::Invalid;
use crate::input::text::quoted;

/// Reads a shift by one cell, in our notation, Codewars' or loopover.xyz's.
impl FromStr for Move {
    type Err = Invalid;

    fn from_str(word: &str) -> Result<Self, Invalid> {
        let detail = match Shift::read(word.trim(), None) {
            Some(Shift { from_far_side: true, .. }) => {
                format!("{} counts from the far side, so it needs a board", quoted(word))
            }
            Some(Shift { axis, line, steps: steps @ (-1 | 1), .. })
                if line < Shape::LONGEST_SIDE =>
            {
                return Ok(Self::new(axis, line, steps > 0));
            }
            _ => not_a_move(word),
        };
        Err(Invalid::new("illegal-move", detail))
    }
}

/// The moves that a word stands for, or what is wrong with it.
pub(super) fn read_moves(
    word: &str,
    notation: Option<Notation>,
    shape: Shape,
) -> Result<RepeatN<Move>, String> {
    let Shift { axis, line, from_far_side, steps } =
        Shift::read(word.trim(), notation).ok_or_else(|| complaint(word, notation))?;
    let last = shape.lines(axis) - 1;
    if line > last {
        let name = if axis == Axis::Row { "row" } else { "column" };
        let first = usize::from(notation == Some(Notation::Sign));
        let found = quoted(word);
        return Err(format!(
            "{found} shifts {name} {}, but the last is {}",
            line + first,
            last + first
        ));
    }
    let line = if from_far_side { last - line } else { line };
    Ok(std::iter::repeat_n(Move::new(axis, line, steps > 0), steps.unsigned_abs().into()))
}

fn complaint(word: &str, notation: Option<Notation>) -> String {
    let is_in = |notation| Shift::read(word.trim(), Some(notation)).is_some();
    if notation == Some(Notation::Sign) {
        format!("{} is not a move in SiGN, such as 2U or 3L2'", quoted(word))
    } else if is_in(Notation::Sign) {
        format!("{}; for SiGN, set notation to sign", not_a_move(word))
    } else if is_in(Notation::Xyz) {
        format!("{}; for loopover.xyz's line 0, set notation to xyz", not_a_move(word))
    } else {
        not_a_move(word)
    }
}

fn not_a_move(word: &str) -> String {
    format!("{} is not a move, such as 2l or 0d", quoted(word))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::StringList;

    fn read(words: &str, notation: Option<Notation>) -> Result<String, String> {
        let shape = Shape::new(3, 5).unwrap();
        let runs = words.split(' ').map(|word| read_moves(word, notation, shape));
        let moves = runs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        Ok(StringList::from_iter(moves).to_string())
    }

    #[test]
    fn each_notation_is_written_and_read_back() {
        let ours = "0r 0r 2u 1l 4d";
        let moves: Vec<Move> = ours.split(' ').map(|word| word.parse().unwrap()).collect();
        assert_eq!(read("0r 0R 2u 1l 4d", None).unwrap(), ours);
        for (notation, written) in [
            (Notation::Codewars, "R0 R0 U2 L1 D4"),
            (Notation::Xyz, "2R0 -1C2 -1R1 1C4"),
            (Notation::Sign, "U2 3L' 2U' 5L"),
        ] {
            assert_eq!(notation.write(&moves).to_string(), written);
            assert_eq!(read(written, Some(notation)).unwrap(), ours);
        }
        for word in ["", "l", "3l", "5d", "0x", "-1l", "é0", "1L1", "999R0", "--1R0", "R3'", "2r'"]
        {
            assert!(read(word, None).is_err(), "{word}");
        }
    }

    #[test]
    fn short_forms_default_to_one_step_and_may_count_from_the_far_side() {
        assert_eq!(read("R1 -R2 C2 2R0' -C1’", None).unwrap(), "1r 2l 2d 2r 2r 3u");
        assert!("R0'".parse::<Move>().is_err());
    }

    #[test]
    fn what_clashes_with_our_notation_is_never_guessed() {
        assert_eq!(read("2U 2R", None).unwrap(), "2u 2r");
        assert_eq!(read("2U 3L2'", Some(Notation::Sign)).unwrap(), "1r 2u 2u");
        assert_eq!(read("2R -C", Some(Notation::Xyz)).unwrap(), "0r 0r 0u");
        assert!(read("3L2'", None).unwrap_err().ends_with("set notation to sign"));
        assert!(read("2C", None).unwrap_err().ends_with("set notation to xyz"));
        for word in ["2u", "0U", "U0", "U-1", "R", "2D"] {
            assert!(read(word, Some(Notation::Sign)).is_err(), "{word}");
        }
        let refusal = read("4U", Some(Notation::Sign)).unwrap_err();
        assert_eq!(refusal, "\"4U\" shifts row 4, but the last is 3");
    }

    proptest! {
        #[test]
        fn any_moves_are_read_as_they_were_written(
            runs in prop::collection::vec((any::<bool>(), 0..50usize, any::<bool>(), 1..200usize), 0..6),
        ) {
            let shape = Shape::new(50, 50).unwrap();
            let run = |(is_row, line, forward, times)| {
                let axis = if is_row { Axis::Row } else { Axis::Column };
                vec![Move::new(axis, line, forward); times]
            };
            let moves: Vec<Move> = runs.into_iter().flat_map(run).collect();
            let ways = [
                (StringList::from_iter(&moves), None),
                (Notation::Codewars.write(&moves), None),
                (Notation::Xyz.write(&moves), None),
                (Notation::Xyz.write(&moves), Some(Notation::Xyz)),
                (Notation::Sign.write(&moves), Some(Notation::Sign)),
            ];
            for (words, notation) in ways {
                let read = words.iter().flat_map(|word| read_moves(word, notation, shape).unwrap());
                prop_assert_eq!(&read.collect::<Vec<_>>(), &moves);
            }
        }
    }
}
