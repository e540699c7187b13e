//! Answers that are sent to be checked: a list of moves, or a solving program's output.

use super::moves::read_moves;
use super::notation::Notation;
use super::shift::Shift;
use crate::games::tile_loop::rules::{Move, Shape};
use crate::input::text::{self, Line, Lines, quoted};
use crate::input::{Invalid, Notes, StringList, is_title};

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
    /// The titles above it.
    pub notes: Notes,
}

/// A word that is no move on the board.
pub(crate) struct BadWord {
    /// Its index in a list, or its line in an output.
    pub place: usize,
    pub detail: String,
}

impl Submission {
    pub fn of_list(
        words: &StringList,
        notation: Option<Notation>,
        shape: Shape,
    ) -> Result<Self, Invalid> {
        Self::claiming(Claim::Sat).with_moves(words.iter().enumerate(), notation, shape)
    }

    /// Bare moves claim `sat`, and an empty output nothing.
    pub fn of_output(
        output: &str,
        notation: Option<Notation>,
        shape: Shape,
    ) -> Result<Self, Invalid> {
        let mut lines = text::lines(output);
        let notes = skip_titles(&mut lines, notation);
        let unstated = if lines.peek().is_some() { Claim::Sat } else { Claim::Unknown };
        let placed = lines.flat_map(|line| words(&line).map(move |word| (line.number, word)));
        let mut placed = placed.peekable();
        let stated = placed.peek().and_then(|(_, word)| word.parse().ok());
        let start = Self { notes, ..Self::claiming(stated.unwrap_or(unstated)) };
        start.with_moves(placed.skip(stated.is_some().into()), notation, shape)
    }

    fn claiming(claim: Claim) -> Self {
        Self { claim, moves: Vec::new(), unreadable: None, notes: Notes::default() }
    }

    fn with_moves<'a>(
        mut self,
        words: impl Iterator<Item = (usize, &'a str)>,
        notation: Option<Notation>,
        shape: Shape,
    ) -> Result<Self, Invalid> {
        for (place, word) in words {
            let read = match self.claim {
                _ if is_claim(word) => Err(format!(
                    "{} is not a move; an answer states its result once, before any moves",
                    quoted(word)
                )),
                Claim::Sat => read_moves(word, notation, shape),
                _ => Err(format!("{} follows an answer that has no moves", quoted(word))),
            };
            match read {
                Ok(run) => self.moves.extend(run),
                Err(detail) => {
                    self.unreadable = Some(BadWord { place, detail });
                    break;
                }
            }
            if self.moves.len() > MOST_MOVES {
                let detail = format!("up to {MOST_MOVES} moves can be checked");
                return Err(Invalid::new("too-large", detail));
            }
        }
        Ok(self)
    }
}

fn is_claim(word: &str) -> bool {
    word.parse::<Claim>().is_ok()
}

/// A line's words, less the brackets and quotes of a list.
fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    // A `'` closes only what one has opened, as it is also the end of some moves.
    let unquoted = |word: &'a str| {
        let quotes = [('\'', '\''), ('‘', '’'), ('“', '”')];
        let inside = |&(open, close)| word.strip_prefix::<char>(open)?.strip_suffix::<char>(close);
        quotes.iter().find_map(inside).unwrap_or(word)
    };
    let pieces = line.words().flat_map(|word| word.split(['[', ']']));
    pieces.filter(|piece| !piece.is_empty()).map(unquoted)
}

/// Moves past the titles above an answer. With no answer under them, they are not titles.
fn skip_titles(lines: &mut Lines, notation: Option<Notation>) -> Notes {
    let is_like_data = |line: &Line| {
        let is_move = |word| [None, notation].iter().any(|&by| Shift::read(word, by).is_some());
        let mut ends = words(line).next().into_iter().chain(words(line).last());
        words(line).any(is_move) || ends.any(is_claim) || words(line).next().is_none()
    };
    let mut rest = lines.clone();
    let titles = rest.block(|line| is_title(line, is_like_data));
    let mut notes = Notes::default();
    let Some(first) = rest.peek() else { return notes };

    // Straight above bare moves, a short word is more likely the first of them, mistyped.
    let is_stated = words(&first).next().is_some_and(is_claim);
    let is_like_move = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() <= 2;
    let is_slip =
        |line: &Line| line.text.contains(char::is_alphanumeric) && words(line).all(is_like_move);
    for title in titles.take_while(|line| is_stated || !is_slip(line)) {
        notes.answer_title(&title);
        lines.next();
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The claim, the moves, the line of any bad word, and the number of notes.
    fn read(output: &str) -> (Claim, String, Option<usize>, usize) {
        let read = Submission::of_output(output, None, Shape::new(3, 3).unwrap()).unwrap();
        let moves = StringList::from_iter(read.moves).to_string();
        (
            read.claim,
            moves,
            read.unreadable.map(|word| word.place),
            read.notes.into_sentences().len(),
        )
    }

    #[test]
    fn an_output_is_split_into_its_claim_and_moves() {
        assert_eq!(read("My answer\nSAT 0d\r\n\r\n2l"), (Claim::Sat, "0d 2l".into(), None, 1));
        assert_eq!(read("0d\nunsat"), (Claim::Sat, "0d".into(), Some(2), 0));
        assert_eq!(read("unsat\n"), (Claim::Unsat, "".into(), None, 0));
        assert_eq!(read("\n"), (Claim::Unknown, "".into(), None, 0));
        assert_eq!(read("[]"), (Claim::Sat, "".into(), None, 0));
    }

    #[test]
    fn a_list_is_read_quoted_or_not() {
        for output in [
            "[D0, L2]",
            r#"["D0","L2"]"#,
            "['C0', '-R2']",
            r#"['D0', "-R0'"]"#,
            "sat\n[\n  \"0d\",\n  \"2l\"\n]\n",
            "# a.txt:4\nsat\n0d\n2l\n",
        ] {
            assert_eq!(read(output), (Claim::Sat, "0d 2l".into(), None, 0), "{output}");
        }
    }

    #[test]
    fn only_a_line_with_nothing_like_an_answer_is_a_title() {
        assert_eq!(read("Run 7\n=====\n0d 2l"), (Claim::Sat, "0d 2l".into(), None, 2));
        assert_eq!(read("3x3\nMy SAT solver\nunsat"), (Claim::Unsat, "".into(), None, 2));
        for first in ["First: 1r", "Result: unsat", "4 2 3"] {
            assert_eq!(read(&format!("{first}\nsat\n0d")).2, Some(1), "{first}");
        }
        assert_eq!(read("0x\n2l").2, Some(1));
        assert_eq!(read("Segmentation fault").2, Some(1));
    }

    #[test]
    fn no_line_of_an_output_is_dropped() {
        let lines = ["sat", "0d", "[L2, 'R1']", "-2C1"];
        let original = read(&lines.join("\n"));
        for at in 0..=lines.len() {
            for foreign in ["hello", "7", "1u", "unsat", "Moves: 1u", "1 2 3", "2x2:2,1,3,4"] {
                let added = [&lines[..at], &[foreign], &lines[at..]].concat().join("\n");
                assert_ne!(read(&added), original, "{added}");
            }
        }
    }
}
