//! The record of a game: moves between blanks or commas, perhaps with numbers and a title.

use std::str::FromStr;

use crate::games::yote::rules::{Game, Rules};
use crate::input::{Invalid, text};

/// The most moves that a record or a request may hold, and that a game of a match may last.
pub(crate) const MAX_MOVES: usize = 20_000;

impl Game {
    /// The game after a record of moves, such as `1. c3 d4 2. c3c4`. Move numbers, a title line and
    /// `#` comments are skipped.
    ///
    /// # Errors
    ///
    /// If a word is no move, a move is illegal, or there are more than 20,000 of them.
    pub fn play_record(&self, record: &str) -> Result<Self, Invalid> {
        self.replay(&read_record(record)?)
    }

    /// The game after moves that are each a text. A fault points at its move.
    pub(crate) fn replay(&self, moves: &[impl AsRef<str>]) -> Result<Self, Invalid> {
        let mut game = *self;
        for (index, text) in moves.iter().enumerate() {
            let read = game.read_move(text.as_ref());
            let played = read.map_err(|fault| fault.at(format_args!("/moves/{index}")))?;
            game = game.after(&played.bits);
        }
        Ok(game)
    }
}

/// Plays a record from the start, under the standard rules. See [`Game::play_record`].
impl FromStr for Game {
    type Err = Invalid;

    fn from_str(record: &str) -> Result<Self, Invalid> {
        Self::new(Rules::STANDARD).play_record(record)
    }
}

/// The words of a record that look like moves. Whether they are legal depends on the rules.
pub(crate) fn read_record(record: &str) -> Result<Vec<&str>, Invalid> {
    let mut lines = text::lines(record).peekable();
    let title = lines.next_if(|line| !line.words().any(is_move));
    if let (Some(title), None) = (title, lines.peek()) {
        return Err(Invalid::text(title.number, "this is neither JSON nor moves such as c3 d4"));
    }
    let mut moves = Vec::new();
    for line in lines {
        for word in line.words().filter(|word| !is_number(word)) {
            if !is_move(word) {
                let detail = format!("{} is not a move such as c3 or c3c4", text::quoted(word));
                return Err(Invalid::text(line.number, detail));
            }
            if moves.len() == MAX_MOVES {
                let detail = format!("a record may have up to {MAX_MOVES} moves");
                return Err(Invalid::text(line.number, detail));
            }
            moves.push(word);
        }
    }
    Ok(moves)
}

fn is_number(word: &str) -> bool {
    word.trim_end_matches(['.', ')']).parse::<u32>().is_ok()
}

fn is_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_may_have_a_title_numbers_and_comments() {
        let moves = read_record("Game 1\r\n1. c3, D4 # a quiet start\r\n\r\n2.\tc3c2").unwrap();
        assert_eq!(moves, ["c3", "D4", "c3c2"]);
        assert_eq!(read_record("c3\nd4 resigns").unwrap_err().line, Some(2));
        assert_eq!(read_record("hello").unwrap_err().line, Some(1));
    }
}
