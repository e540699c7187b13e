//! One move as text: its squares in order, then `x` and a square, or `xr`, for each bonus.

use std::fmt::{self, Display};

use crate::games::yote::rules::{BitMove, Game, Move, MoveParts, Square};
use crate::input::Invalid;
use crate::input::text::quoted;

/// Longer than 64 jumps with 64 bonuses.
const MAX_BYTES: usize = 500;

const FORMS: &str = "write a drop as b5, a step as b5c5, and a jump as c4a4 or c4a4xb2";

impl Game {
    /// Reads a move for this position, in either case and with its bonuses in any order. It also
    /// reads `@c3` for a drop, `c3-c4` for a step, `c3xe3` for a jump, and any `!` or `?` at the end.
    ///
    /// # Errors
    ///
    /// `illegal-move`, with the reason, if the text is no move or the move is not legal here.
    pub fn read_move(&self, text: &str) -> Result<Move, Invalid> {
        let legal = self.check_written(text).map_err(|why| illegal_move(text, &why))?;
        Ok(self.on_board(legal))
    }

    fn check_written(&self, text: &str) -> Result<BitMove<u128>, String> {
        self.check_ongoing()?;
        self.check_move(&read_parts(text)?)
    }
}

/// Whether a text is some spelling of a move that is written in its one spelling.
pub(crate) fn is_same_move(text: &str, canonical: &str) -> bool {
    read_parts(text).is_ok_and(|mut parts| {
        parts.bonuses.sort_unstable();
        parts.to_string() == canonical
    })
}

pub(super) fn illegal_move(text: &str, why: &str) -> Invalid {
    Invalid::new("illegal-move", format!("{} is illegal: {why}", quoted(text)))
}

/// Whether a word starts as a move does, whatever follows.
pub(super) fn is_like_a_move(word: &str) -> bool {
    let word = word.strip_prefix('@').unwrap_or(word);
    matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9', ..])
}

pub(super) fn read_parts(text: &str) -> Result<MoveParts, &'static str> {
    let text = text.trim();
    if text.len() > MAX_BYTES {
        return Err(FORMS);
    }
    let text = text.trim_end_matches(['!', '?']).to_ascii_lowercase();
    let dropped = text.strip_prefix('@');
    let parts = read_unmarked(dropped.unwrap_or(&text)).ok_or(FORMS)?;
    if dropped.is_some() && parts.path.len() > 1 {
        return Err("@ marks a drop, which names one cell");
    }
    Ok(parts)
}

fn read_unmarked(text: &str) -> Option<MoveParts> {
    let mut pieces = text.split('x').peekable();
    let mut parts = MoveParts { path: read_squares(pieces.next()?)?, ..MoveParts::default() };
    if let Some(landings) = pieces.next_if(|&piece| parts.path.len() == 1 && piece != "r") {
        parts.path.extend(read_squares(landings)?);
        parts.must_jump = true;
    }
    for bonus in pieces {
        if bonus == "r" {
            parts.reserve_bonuses += 1;
        } else {
            let [square] = read_squares(bonus)?[..] else { return None };
            parts.bonuses.push(square);
        }
    }
    Some(parts)
}

/// At least one, perhaps with hyphens between them.
fn read_squares(mut text: &str) -> Option<Vec<Square>> {
    let mut found = Vec::new();
    loop {
        let rest = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let row = digits.parse::<u8>().ok()?.checked_sub(1)?;
        found.push(Square { column: text.as_bytes()[0] - b'a', row });
        if after.is_empty() {
            return Some(found);
        }
        text = after.strip_prefix('-').unwrap_or(after);
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().fmt(f)
    }
}

impl Display for MoveParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in &self.path {
            square.fmt(f)?;
        }
        for square in &self.bonuses {
            write!(f, "x{square}")?;
        }
        for _ in 0..self.reserve_bonuses {
            f.write_str("xr")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::games::yote::rules::Rules;
    use crate::games::yote::testing::{game, random_games};

    #[test]
    fn every_legal_move_has_its_own_spelling_and_reads_back() {
        for game in random_games(2, 40) {
            let mut spellings = HashSet::new();
            for legal in game.legal_moves().moves {
                let text = legal.to_string();
                assert_eq!(game.read_move(&text.to_uppercase()), Ok(legal));
                assert_eq!(game.play(legal), Ok(game.after(&legal.bits)));
                assert!(spellings.insert(text));
            }
        }
    }

    /// The reader and the generator state the rules separately, so each checks the other.
    #[test]
    fn the_reader_accepts_no_move_that_the_generator_lacks() {
        let mut rng = fastrand::Rng::with_seed(3);
        for game in random_games(3, 40).filter(|game| game.outcome().is_none()) {
            let legal = game.legal_moves().moves;
            for _ in 0..30 {
                let Rules { height, width, .. } = *game.rules();
                let square = Square::of(rng.u8(..height * width), width);
                let mut written = read_parts(&rng.choice(&legal).unwrap().to_string()).unwrap();
                match rng.u8(..5) {
                    0 => written.path.push(square),
                    1 => *written.path.last_mut().unwrap() = square,
                    2 => written.bonuses.push(square),
                    3 => written.bonuses.clear(),
                    _ => written.reserve_bonuses += 1,
                }
                let read = game.read_move(&written.to_string());
                assert!(read.ok().is_none_or(|read| legal.contains(&read)), "{written}\n{game}");
            }
        }
    }

    #[test]
    fn a_chain_may_return_to_its_start_and_name_bonuses_in_any_order() {
        let rules = Rules { bonus_from_reserve: true, ..Rules::EXTENDED };
        let game = game(rules, "....X./.....X/.X..../X.X.../OX....", [5, 5]);
        let round = game.read_move("a1c1c3a3a1xrxf4xe5").unwrap();
        assert_eq!(round.to_string(), "a1c1c3a3a1xe5xf4xr");
        assert_eq!(game.play(round).unwrap().position().mover.stones, 4);
    }

    #[test]
    fn other_spellings_read_as_ours() {
        let game = game(Rules::EXTENDED, "X...../....../..OX../....X./......", [3, 5]);
        for (theirs, ours) in [
            ("@B2", "b2"),
            ("c3-c4?!", "c3c4"),
            ("c3xe3", "c3e3"),
            ("C3XE3xa5!!", "c3e3xa5"),
            ("c3xe3-e1", "c3e3e1"),
        ] {
            assert_eq!(game.read_move(theirs).unwrap().to_string(), ours);
        }
        assert!(
            game.read_move("c3xe3xe1").unwrap_err().detail.ends_with("to jump on, write c3e3e1")
        );
    }

    #[test]
    fn an_illegal_move_is_told_why() {
        let game = game(Rules::STANDARD, "X...../....../..OX../....X./......", [0, 5]);
        for (text, why) in [
            ("a1", "O has no stone in reserve"),
            ("c3c9", "c9 is off the board, which runs from a1 to f5"),
            ("d3d4", "O has no stone on d3"),
            ("c3d3", "d3 is occupied"),
            ("c3d4", "never diagonally"),
            ("c3f3", "neither a step nor a jump"),
            ("c3a3", "X has no stone on b3 to jump"),
            ("c3e3", "must also remove 1 more X stone: add, say, xe2"),
            ("c3e3xd3", "the stone on d3 is already captured"),
            ("c3e3xa5xe2", "only one bonus"),
            ("c3e3xr", "no bonus from the reserve"),
            ("c3e3e1", "one jump a turn"),
            ("c3c4xa5", "only a jump earns a bonus"),
            ("c3xr", "only a jump earns a bonus"),
            ("c3xe3", "must also remove 1 more X stone: add, say, xe2"),
            ("c3xd3", "names the cell where it lands, behind the stone on d3"),
            ("c3xc4", "marks a jump; write a step as c3c4"),
            ("c3xd4", "neither a step nor a jump"),
            ("c3xc5", "X has no stone on c4 to jump"),
            ("c3xe3xe1", "X has no stone on e1 to remove"),
            ("d3xb3", "that is X's, but O is to move"),
            ("@c3c4", "@ marks a drop"),
            ("c3-", "write a drop as b5"),
            ("c3x", "write a drop as b5"),
            ("c3!c4", "write a drop as b5"),
        ] {
            let detail = game.read_move(text).unwrap_err().detail;
            assert!(detail.contains(why), "{detail}");
        }
    }

    proptest! {
        #[test]
        fn any_text_is_refused_or_legal(text in "([a-gxrzé@!-][0-9]{0,3}){0,5}") {
            let game = game(Rules::EXTENDED, "X...../....../..OX../....X./......", [3, 5]);
            let read = game.read_move(&text).ok();
            prop_assert!(read.is_none_or(|read| game.legal_moves().moves.contains(&read)));
        }
    }
}
