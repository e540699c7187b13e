//! Answers that are sent to be checked: a list of moves, or a solving program's output.

use super::moves::{Shift, read_moves};
use crate::games::tile_loop::rules::{Move, Shape};
use crate::input::text::{self, Line, quoted};
use crate::input::{Invalid, StringList};

/// Twice what the construction can need on the largest board.
const MOST_MOVES: usize = 500_000;

/// What a program's output says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Claim {
    Sat,
    Unsat,
    Unknown,
}

/// An answer, as far as it could be read.
pub(crate) struct Submission {
    pub claim: Claim,
    /// The moves up to any that cannot be made.
    pub moves: Vec<Move>,
    pub unreadable: Option<BadWord>,
}

/// A word that is no move on the board.
pub(crate) struct BadWord {
    /// Its index in a list, or its line in an output.
    pub place: usize,
    pub detail: String,
}

impl Submission {
    pub fn of_list(words: &StringList, shape: Shape) -> Result<Self, Invalid> {
        Self::read(Claim::Sat, words.iter().enumerate(), shape)
    }

    pub fn of_output(output: &str, shape: Shape) -> Result<Self, Invalid> {
        let (claim, words) = read_output(output);
        Self::read(claim, words, shape)
    }

    fn read<'a>(
        claim: Claim,
        words: impl Iterator<Item = (usize, &'a str)>,
        shape: Shape,
    ) -> Result<Self, Invalid> {
        let mut moves = Vec::new();
        for (place, word) in words {
            let read = match claim {
                Claim::Sat => read_moves(word, shape),
                _ => Err(format!("{} follows an answer that has no moves", quoted(word))),
            };
            match read {
                Ok(run) => moves.extend(run),
                Err(detail) => {
                    return Ok(Self { claim, moves, unreadable: Some(BadWord { place, detail }) });
                }
            }
            if moves.len() > MOST_MOVES {
                let detail = format!("up to {MOST_MOVES} moves can be checked");
                return Err(Invalid::new("too-large", detail));
            }
        }
        Ok(Self { claim, moves, unreadable: None })
    }
}

/// An output's claim, and the words after it with their lines. Bare moves claim `sat`, and an
/// empty output nothing.
fn read_output(output: &str) -> (Claim, impl Iterator<Item = (usize, &str)>) {
    let stated = stated_claim(output);
    let (claim, first_line) = match stated {
        Some(stated) => stated,
        None if text::lines(output).next().is_some() => (Claim::Sat, 0),
        None => (Claim::Unknown, 0),
    };
    let lines = text::lines(output).skip_while(move |line| line.number < first_line);
    let words = lines.flat_map(|line| line.words().map(move |word| (line.number, word)));
    (claim, words.skip(stated.is_some().into()))
}

/// The claim and its line. Whatever stands above it is a title, unless it is already a move.
fn stated_claim(output: &str) -> Option<(Claim, usize)> {
    let is_move = |line: &Line| line.words().next().and_then(Shift::read).is_some();
    text::lines(output).take_while(|line| !is_move(line)).find_map(|line| {
        let claim = line.words().next()?.parse().ok()?;
        Some((claim, line.number))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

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
