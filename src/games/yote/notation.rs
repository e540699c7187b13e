//! Moves as text, and the reasons why a written move is illegal.

use std::fmt::{self, Display};

use super::game::Game;
use super::grid::{Bits, Cell, Direction, Grid};
use super::position::Move;
use super::rules::Bonus;
use crate::input::Invalid;
use crate::input::text::quoted;

/// A cell as it is written, which may be off the board. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    column: u8,
    row: u8,
}

impl Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

/// A move as it is written, whether or not it is legal.
#[derive(Debug, Default)]
struct Written {
    path: Vec<Square>,
    bonuses: Vec<Square>,
    reserve_bonuses: usize,
}

impl Written {
    /// Longer than 64 jumps with 64 bonuses.
    const MAX_BYTES: usize = 500;

    fn read(text: &str) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| text.len() <= Self::MAX_BYTES)?;
        let text = text.to_ascii_lowercase();
        let mut parts = text.split('x');
        let mut written = Self { path: squares(parts.next()?)?, ..Self::default() };
        for part in parts {
            if part == "r" {
                written.reserve_bonuses += 1;
            } else {
                let [square] = squares(part)?[..] else { return None };
                written.bonuses.push(square);
            }
        }
        Some(written)
    }
}

impl Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().try_for_each(|square| square.fmt(f))?;
        self.bonuses.iter().try_for_each(|square| write!(f, "x{square}"))?;
        (0..self.reserve_bonuses).try_for_each(|_| f.write_str("xr"))
    }
}

fn squares(mut text: &str) -> Option<Vec<Square>> {
    let mut found = Vec::new();
    while let Some(letter) = text.bytes().next() {
        let rest = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let row = digits.parse::<u8>().ok()?.checked_sub(1)?;
        found.push(Square { column: letter - b'a', row });
        text = after;
    }
    Some(found)
}

impl Game {
    /// A move in its one spelling: bonuses by column, then row, and those from the reserve last.
    pub fn write_move(&self, played: &Move<u128>) -> String {
        let mut path = vec![played.from.unwrap_or(played.to)];
        let mut chain = Move::standing(path[0]);
        for direction in played.directions() {
            chain = chain.then_jump(self.grid(), direction);
            path.push(chain.to);
        }
        if played.from.is_some() && !played.is_capture() {
            path.push(played.to);
        }
        let path = path.into_iter().map(|cell| self.square(cell)).collect();
        let removed = played.taken & !chain.taken;
        let mut bonuses: Vec<_> = removed.cells().map(|cell| self.square(cell)).collect();
        bonuses.sort_unstable();
        Written { path, bonuses, reserve_bonuses: played.reserve_bonuses.into() }.to_string()
    }

    /// Reads a move in either case, with its bonuses in any order, or says why it is illegal.
    pub fn read_move(&self, text: &str) -> Result<Move<u128>, Invalid> {
        self.check(text).map_err(|why| {
            Invalid::new("illegal-move", format!("{} is illegal: {why}", quoted(text)))
        })
    }

    fn check(&self, text: &str) -> Result<Move<u128>, String> {
        const FORMS: &str = "write a drop as b5, a step as b5c5, and a jump as c4a4 or c4a4xb2";
        if let Some(outcome) = self.outcome() {
            return Err(format!("the game is over ({outcome})"));
        }
        let written = Written::read(text).ok_or(FORMS)?;
        let moved = match written.path[..] {
            [] => return Err(FORMS.into()),
            [to] => self.check_drop(to)?,
            [from, to] if from.column.abs_diff(to.column).max(from.row.abs_diff(to.row)) == 1 => {
                self.check_step(from, to)?
            }
            [from, ref landings @ ..] => self.check_chain(from, landings)?,
        };
        self.check_bonuses(moved, &written)
    }

    fn check_drop(&self, to: Square) -> Result<Move<u128>, String> {
        if self.position().mover.reserve == 0 {
            return Err(format!("{} has no stone in reserve", self.turn()));
        }
        Ok(Move::plain(None, self.vacant_cell(to)?))
    }

    fn check_step(&self, from: Square, to: Square) -> Result<Move<u128>, String> {
        let origin = self.own_cell(from)?;
        if from.column != to.column && from.row != to.row {
            return Err("a stone moves along a row or a column, never diagonally".into());
        }
        Ok(Move::plain(Some(origin), self.vacant_cell(to)?))
    }

    fn check_chain(&self, from: Square, landings: &[Square]) -> Result<Move<u128>, String> {
        let mut chain = Move::standing(self.own_cell(from)?);
        for &to in landings {
            self.cell(to)?;
            let at = self.square(chain.to);
            let columns = i32::from(to.column) - i32::from(at.column);
            let direction = match (columns, i32::from(to.row) - i32::from(at.row)) {
                (-2, 0) => Direction::Left,
                (2, 0) => Direction::Right,
                (0, -2) => Direction::Down,
                (0, 2) => Direction::Up,
                _ if landings.len() > 1 => return Err(format!("{at} to {to} is not a jump")),
                _ => return Err(format!("{at} to {to} is neither a step nor a jump")),
            };
            if chain.is_capture() && !self.rules().multi_jump {
                return Err("these rules allow one jump a turn".into());
            }
            self.enemy_cell(self.square(self.grid().next(chain.to, direction)), &chain, "jump")?;
            if to != from {
                self.vacant_cell(to)?;
            }
            chain = chain.then_jump(self.grid(), direction);
        }
        Ok(chain)
    }

    fn check_bonuses(
        &self,
        mut moved: Move<u128>,
        written: &Written,
    ) -> Result<Move<u128>, String> {
        let given = written.bonuses.len() + written.reserve_bonuses;
        if given > 0 && !moved.is_capture() {
            return Err("only a jump earns a bonus".into());
        }
        if given > 0 && self.rules().bonus == Bonus::None {
            return Err("these rules have no bonus".into());
        }
        if given > moved.jumps.into() {
            return Err("each jump earns only one bonus".into());
        }
        for &square in &written.bonuses {
            moved = moved.removing(self.enemy_cell(square, &moved, "remove")?);
        }
        if written.reserve_bonuses > self.moves().removable_reserve().into() {
            return Err(if self.rules().bonus_from_reserve {
                format!("{} has too few stones in reserve", self.turn().other())
            } else {
                "these rules take no bonus from the reserve".into()
            });
        }
        let moved = moved.removing_from_reserve(written.reserve_bonuses as u8);
        match self.moves().bonus_counts(moved.jumps).start().saturating_sub(moved.bonuses) {
            0 => Ok(moved),
            lacking => Err(self.lacks_bonuses(&moved, lacking)),
        }
    }

    fn lacks_bonuses(&self, moved: &Move<u128>, lacking: u8) -> String {
        let example = (self.position().waiter.board & !moved.taken).pop();
        let example = example.map_or("r".into(), |cell| self.square(cell).to_string());
        let (enemy, plural) = (self.turn().other(), if lacking == 1 { "" } else { "s" });
        format!("it must also remove {lacking} more {enemy} stone{plural}: add, say, x{example}")
    }

    fn square(&self, cell: Cell) -> Square {
        Square { column: cell % self.rules().width, row: cell / self.rules().width }
    }

    fn cell(&self, square: Square) -> Result<Cell, String> {
        let (height, width) = (self.rules().height, self.rules().width);
        if square.column >= width || square.row >= height {
            let last = self.square(height * width - 1);
            return Err(format!("{square} is off the board, which runs from a1 to {last}"));
        }
        Ok(square.row * width + square.column)
    }

    fn vacant_cell(&self, square: Square) -> Result<Cell, String> {
        let cell = self.cell(square)?;
        let vacant = self.position().vacant(self.grid()).has(cell);
        vacant.then_some(cell).ok_or_else(|| format!("{square} is occupied"))
    }

    fn own_cell(&self, square: Square) -> Result<Cell, String> {
        let cell = self.cell(square)?;
        let own = self.position().mover.board.has(cell);
        own.then_some(cell).ok_or_else(|| format!("{} has no stone on {square}", self.turn()))
    }

    fn enemy_cell(&self, square: Square, so_far: &Move<u128>, verb: &str) -> Result<Cell, String> {
        let cell = self.cell(square)?;
        if so_far.taken.has(cell) {
            Err(format!("the stone on {square} is already captured"))
        } else if self.position().waiter.board.has(cell) {
            Ok(cell)
        } else {
            Err(format!("{} has no stone on {square} to {verb}", self.turn().other()))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::super::rules::Rules;
    use super::super::testing::{game, random_games};
    use super::*;

    #[test]
    fn every_legal_move_has_its_own_spelling_and_reads_back() {
        for game in random_games(2, 40) {
            let mut spellings = HashSet::new();
            for legal in game.legal_moves().0 {
                let text = game.write_move(&legal);
                assert_eq!(game.read_move(&text.to_uppercase()), Ok(legal));
                assert!(spellings.insert(text));
            }
        }
    }

    /// The reader and the generator state the rules separately, so each checks the other.
    #[test]
    fn the_reader_accepts_no_move_that_the_generator_lacks() {
        let mut rng = fastrand::Rng::with_seed(3);
        for game in random_games(3, 40).filter(|game| game.outcome().is_none()) {
            let legal = game.legal_moves().0;
            for _ in 0..30 {
                let square = game.square(rng.u8(..game.rules().height * game.rules().width));
                let mut written =
                    Written::read(&game.write_move(rng.choice(&legal).unwrap())).unwrap();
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
        assert_eq!(game.write_move(&round), "a1c1c3a3a1xe5xf4xr");
        assert_eq!(game.after(&round).position().mover.stones, 4);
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
            ("c3-c4", "write a drop as b5"),
        ] {
            let detail = game.read_move(text).unwrap_err().detail;
            assert!(detail.contains(why), "{detail}");
        }
    }

    proptest! {
        #[test]
        fn any_text_is_refused_or_legal(text in "([a-gxrzé][0-9]{0,3}){0,5}") {
            let game = game(Rules::EXTENDED, "X...../....../..OX../....X./......", [3, 5]);
            let read = game.read_move(&text).ok();
            prop_assert!(read.is_none_or(|read| game.legal_moves().0.contains(&read)));
        }
    }
}
