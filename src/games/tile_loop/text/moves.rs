//! Moves as text, and the output files of solving programs.

use serde::Deserialize;
use utoipa::ToSchema;

use super::super::rules::{Axis, Move, Shape};
use crate::input::text::{self, Line, quoted};

/// Other sites' ways of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TileLoopNotation)]
pub(crate) enum Notation {
    Codewars,
    Xyz,
}

impl Notation {
    pub fn write(self, moves: &[Move]) -> Vec<String> {
        let codewars =
            |step: &Move| format!("{}{}", step.letter().to_ascii_uppercase(), step.line());
        let xyz = |run: &[Move]| {
            let sign = if run[0].forward { "" } else { "-" };
            format!("{sign}{}{}{}", run.len(), ['R', 'C'][run[0].axis as usize], run[0].line())
        };
        match self {
            Self::Codewars => moves.iter().map(codewars).collect(),
            Self::Xyz => moves.chunk_by(Move::eq).map(xyz).collect(),
        }
    }
}

/// A move in any of the three notations, and how often it is made; or what is wrong with it.
pub(crate) fn read_move(word: &str, shape: Shape) -> Result<(Move, usize), String> {
    let (axis, line, steps) = parts(word.trim())
        .ok_or_else(|| format!("{} is not a move, such as 2l or 0d", quoted(word)))?;
    let (name, last) = (["row", "column"][axis as usize], shape.lines(axis) - 1);
    if line > last {
        return Err(format!("{} shifts {name} {line}, but the last is {last}", quoted(word)));
    }
    Ok((Move::new(axis, line, steps > 0), steps.unsigned_abs().into()))
}

/// The axis, the line and the signed number of steps.
fn parts(word: &str) -> Option<(Axis, usize, i8)> {
    let at = word.find(|c: char| c.is_ascii_alphabetic())?;
    let (before, after) = (&word[..at], &word[at + 1..]);
    let letter = word.as_bytes()[at].to_ascii_lowercase();
    if !before.is_empty() && !after.is_empty() {
        let axis = Axis::BOTH[b"rc".iter().position(|&name| name == letter)?];
        return Some((axis, after.parse().ok()?, before.parse().ok()?));
    }
    let kind = b"lrud".iter().position(|&name| name == letter)?;
    let line = if before.is_empty() { after } else { before };
    Some((Axis::BOTH[kind / 2], line.parse().ok()?, [-1, 1][kind % 2]))
}

/// What a program's output says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Sat,
    Unsat,
    Unknown,
}

/// An output's claim, and the words after it with their lines. Bare moves claim `sat`, and an
/// empty output nothing.
pub(crate) fn read_output(output: &str) -> (Claim, impl Iterator<Item = (usize, &str)>) {
    let claim_in = |line: &Line| {
        let word = line.words().next()?;
        let claims = [("sat", Claim::Sat), ("unsat", Claim::Unsat), ("unknown", Claim::Unknown)];
        claims.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, claim)| claim)
    };
    // Whatever stands above the claim is a title, unless it is already a move.
    let is_move = |line: &Line| line.words().next().and_then(parts).is_some();
    let mut head = text::lines(output).take_while(|line| !is_move(line));
    let stated = head.find_map(|line| Some((claim_in(&line)?, line.number)));
    let lines =
        text::lines(output).skip_while(move |line| stated.is_some_and(|(_, at)| line.number < at));
    let words = lines.flat_map(|line| line.words().map(move |word| (line.number, word)));
    let unstated = if text::lines(output).next().is_some() { Claim::Sat } else { Claim::Unknown };
    (stated.map_or(unstated, |(claim, _)| claim), words.skip(stated.is_some().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_is_written_and_read_back() {
        let shape = Shape::new(3, 5).unwrap();
        let read = |words: &[&str]| -> Vec<Move> {
            let runs = words.iter().map(|word| read_move(word, shape).unwrap());
            runs.flat_map(|(step, times)| std::iter::repeat_n(step, times)).collect()
        };
        let moves = read(&["0r", "0R", "2u", "1l", "4d"]);
        let (codewars, xyz) = (["R0", "R0", "U2", "L1", "D4"], ["2R0", "-1C2", "-1R1", "1C4"]);
        assert_eq!(Notation::Codewars.write(&moves), codewars);
        assert_eq!(Notation::Xyz.write(&moves), xyz);
        assert_eq!((read(&codewars), read(&xyz)), (moves.clone(), moves));
        for word in ["", "l", "3l", "5d", "0x", "-1l", "é0", "1L1", "999R0"] {
            assert!(read_move(word, shape).is_err(), "{word}");
        }
    }

    #[test]
    fn an_output_is_split_into_its_claim_and_moves() {
        let read = |output| {
            let (claim, words) = read_output(output);
            (claim, words.collect::<Vec<_>>())
        };
        assert_eq!(read("My answer\nSAT 0d\r\n\r\n2l"), (Claim::Sat, vec![(2, "0d"), (4, "2l")]));
        assert_eq!(read("0d\nunsat"), (Claim::Sat, vec![(1, "0d"), (2, "unsat")]));
        assert_eq!(read("unsat\n"), (Claim::Unsat, vec![]));
        assert_eq!(read("\n"), (Claim::Unknown, vec![]));
    }
}
