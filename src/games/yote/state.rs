//! Game states as requests and results spell them.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::game::{Colour, Game};
use super::grid::Bits;
use super::position::{Position, Side};
use super::rules::{Rules, Switches};
use crate::input::{Invalid, text};
use crate::operation::{Fields, Instance};

/// The most moves that a request may replay, and that a game of a match may last.
pub(super) const MAX_MOVES: usize = 20_000;

/// The stones that each player has yet to drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, rename_all = "UPPERCASE")]
#[schema(as = YoteReserve)]
pub(crate) struct Reserve {
    #[schema(maximum = 64)]
    o: u8,
    #[schema(maximum = 64)]
    x: u8,
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = YotePosition)]
pub(crate) struct Setup {
    /// The rows, top first, of `O`, `X` and `.` for an empty cell.
    board: Vec<String>,
    /// Whose turn it is in the position.
    to_move: Colour,
    reserve: Reserve,
    /// Plies since the position's last drop or capture.
    #[serde(default)]
    quiet: u32,
}

impl Setup {
    pub fn of(game: &Game) -> Self {
        Self {
            board: (0..game.rules().height).rev().map(|row| game.row(row).collect()).collect(),
            to_move: game.turn(),
            reserve: Reserve { o: game.side(Colour::O).reserve, x: game.side(Colour::X).reserve },
            quiet: game.position().quiet,
        }
    }

    pub fn to_game(&self, rules: Rules) -> Result<Game, Invalid> {
        self.check_board(&rules)?;
        let mover = self.side(self.to_move, &rules)?;
        let waiter = self.side(self.to_move.other(), &rules)?;
        Ok(Game::at(rules, Position { mover, waiter, quiet: self.quiet }, self.to_move))
    }

    fn check_board(&self, rules: &Rules) -> Result<(), Invalid> {
        let (height, width) = (usize::from(rules.height), usize::from(rules.width));
        if self.board.len() != height {
            let detail =
                format!("the rules give the board {height} rows, not {}", self.board.len());
            return Err(impossible(detail).at("/board"));
        }
        for (index, row) in self.board.iter().enumerate() {
            let detail = match row.chars().find(|&mark| !"OXox.".contains(mark)) {
                Some(mark) => format!("a cell is O, X or a full stop, not {mark:?}"),
                None if row.len() == width => continue,
                None => format!("the rules give a row {width} cells, not {}", row.len()),
            };
            return Err(impossible(detail).at(format_args!("/board/{index}")));
        }
        Ok(())
    }

    fn side(&self, colour: Colour, rules: &Rules) -> Result<Side<u128>, Invalid> {
        let (mark, reserve) = match colour {
            Colour::O => (b'O', self.reserve.o),
            Colour::X => (b'X', self.reserve.x),
        };
        let cells = self.board.iter().rev().flat_map(|row| row.bytes()).zip(0..);
        let own = cells.filter(|(found, _)| found.eq_ignore_ascii_case(&mark));
        let board: u128 = own.map(|(_, cell)| u128::of(cell)).sum();
        let (placed, allowed) = (board.count(), rules.stones);
        if placed + u32::from(reserve) > allowed.into() {
            return Err(impossible(format!(
                "{colour} has {placed} on the board and {reserve} in reserve, \
                 but the rules give each player {allowed} stones"
            )));
        }
        Ok(Side::new(board, reserve))
    }
}

fn impossible(detail: String) -> Invalid {
    Invalid::new("impossible-position", detail)
}

/// The game that a request's `rules`, `position` and `moves` lead to.
pub(super) fn replay(
    rules: &Switches,
    position: Option<&Setup>,
    moves: &[String],
) -> Result<Game, Invalid> {
    let rules = rules.resolve()?;
    let start = match position {
        Some(setup) => setup.to_game(rules).map_err(|fault| fault.at("/position"))?,
        None => Game::new(rules),
    };
    if moves.len() > MAX_MOVES {
        let detail = format!("a request may replay up to {MAX_MOVES} moves; send a position");
        return Err(Invalid::new("out-of-range", detail).at("/moves"));
    }
    moves.iter().enumerate().try_fold(start, |game, (index, text)| {
        let played = game.read_move(text).map_err(|fault| fault.at(format_args!("/moves/{index}")));
        Ok(game.after(&played?))
    })
}

/// The same position is one instance, whatever moves led to it.
pub(super) fn instance(game: &Game) -> Instance {
    Instance::of(&json!({ "rules": game.rules(), "position": Setup::of(game) }))
}

/// Reads a game record: moves between blanks or commas, with move numbers and a title if it likes.
pub(super) fn read_record(record: &str) -> Result<Fields, Invalid> {
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
    let is_move = |word: &str| matches!(word.as_bytes(), [b'A'..=b'z', b'0'..=b'9', ..]);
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
    Ok(Fields::from_iter([("moves".to_owned(), json!(moves))]))
}

#[cfg(test)]
mod tests {
    use super::super::game::Outcome;
    use super::super::position::Reason;
    use super::super::rules::{Blocked, QuietResult};
    use super::super::testing::{game, random_games};
    use super::*;

    #[test]
    fn a_position_reads_back_as_the_same_game() {
        for game in random_games(4, 20) {
            assert_eq!(Setup::of(&game).to_game(*game.rules()), Ok(game));
        }
    }

    #[test]
    fn endings_are_tested_in_order() {
        let small = Rules { height: 2, width: 3, stones: 6, draw_at: 1, ..Rules::STANDARD };
        let counted = Rules { quiet_result: QuietResult::MostStones, ..small };
        let harsh = Rules { blocked: Blocked::Loses, ..small };
        for (rules, board, reserves, quiet, winner, reason) in [
            (small, "X../...", [0, 0], 100, Some(Colour::X), Reason::AllCaptured),
            (small, "X../..O", [0, 0], 100, None, Reason::FewStones),
            (small, "XXX/OXX", [0, 0], 100, None, Reason::QuietLimit),
            (counted, "XXX/OXX", [0, 0], 100, Some(Colour::X), Reason::QuietLimit),
            (small, "XXX/OXX", [5, 0], 99, Some(Colour::O), Reason::Blocked),
            (small, "XXX/OXX", [4, 0], 99, None, Reason::Blocked),
            (harsh, "XXX/OXX", [5, 0], 99, Some(Colour::X), Reason::Blocked),
        ] {
            let setup = Setup { quiet, ..Setup::of(&game(rules, board, reserves)) };
            assert_eq!(setup.to_game(rules).unwrap().outcome(), Some(Outcome { winner, reason }));
        }
    }

    #[test]
    fn a_record_may_have_a_title_numbers_and_comments() {
        let fields = read_record("Game 1\r\n1. c3, D4 # a quiet start\r\n\r\n2.\tc3c2").unwrap();
        assert_eq!(fields["moves"], json!(["c3", "D4", "c3c2"]));
        assert_eq!(read_record("c3\nd4 resigns").unwrap_err().line, Some(2));
        assert_eq!(read_record("hello").unwrap_err().line, Some(1));
    }
}
