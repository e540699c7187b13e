//! Whether a given move is legal, and why not. The reasons are sentences for the player.

use super::bit_move::BitMove;
use super::bits::{Bits, Cell};
use super::game::Game;
use super::grid::{Direction, Grid};
use super::moves::{Move, MoveParts, Square};
use super::variant::Bonus;
use crate::input::{Invalid, counted};

const NO_JUMP: &str = "only a jump earns a bonus";

impl Game {
    /// The game after a move.
    ///
    /// # Errors
    ///
    /// `illegal-move`, if the move is not legal in this position or the game is over.
    pub fn play(&self, played: Move) -> Result<Self, Invalid> {
        match self.check_ongoing().and_then(|()| self.check_move(&played.parts())) {
            Ok(legal) => Ok(self.after(&legal)),
            Err(why) => Err(Invalid::new("illegal-move", format!("the move is illegal: {why}"))),
        }
    }

    pub(crate) fn check_ongoing(&self) -> Result<(), String> {
        match self.outcome() {
            Some(outcome) => Err(format!("the game is over ({outcome})")),
            None => Ok(()),
        }
    }

    /// Checks a move in a game that has not ended.
    pub(crate) fn check_move(&self, parts: &MoveParts) -> Result<BitMove<u128>, String> {
        let moved = match parts.path[..] {
            [] => return Err("it names no square".into()),
            [_] if parts.bonuses.len() + parts.reserve_bonuses > 0 => return Err(NO_JUMP.into()),
            [to] => self.check_drop(to)?,
            [from, to] if from.touches(to) && !parts.must_jump => self.check_step(from, to)?,
            [from, ref landings @ ..] => self.check_chain(from, landings)?,
        };
        self.check_bonuses(moved, parts)
    }

    fn check_drop(&self, to: Square) -> Result<BitMove<u128>, String> {
        if self.position().mover.reserve == 0 {
            return Err(format!("{} has no stone in reserve", self.turn()));
        }
        Ok(BitMove::plain(None, self.vacant_cell(to)?))
    }

    fn check_step(&self, from: Square, to: Square) -> Result<BitMove<u128>, String> {
        let origin = self.own_cell(from)?;
        if from.column != to.column && from.row != to.row {
            return Err("a stone moves along a row or a column, never diagonally".into());
        }
        Ok(BitMove::plain(Some(origin), self.vacant_cell(to)?))
    }

    fn check_chain(&self, from: Square, landings: &[Square]) -> Result<BitMove<u128>, String> {
        let mut chain = BitMove::standing(self.own_cell(from)?);
        for &to in landings {
            self.cell(to)?;
            let at = self.square(chain.to);
            let columns = i32::from(to.column) - i32::from(at.column);
            let rows = i32::from(to.row) - i32::from(at.row);
            let direction = match (columns, rows) {
                (-2, 0) => Direction::Left,
                (2, 0) => Direction::Right,
                (0, -2) => Direction::Down,
                (0, 2) => Direction::Up,
                _ => return Err(self.is_no_jump(at, to, landings.len() > 1)),
            };
            if chain.is_capture() && !self.rules().multi_jump {
                return Err("these rules allow one jump a turn".into());
            }
            let over = self.square(self.grid().next(chain.to, direction));
            self.enemy_cell(over, &chain, "jump")?;
            // A chain may come back to the cell that it left.
            if to != from {
                self.vacant_cell(to).map_err(|why| format!("the jump cannot land, since {why}"))?;
            }
            chain = chain.then_jump(self.grid(), direction);
        }
        Ok(chain)
    }

    /// For squares on the board that are not two apart in a line.
    fn is_no_jump(&self, from: Square, to: Square, is_in_chain: bool) -> String {
        let is_adjacent = from.column.abs_diff(to.column) + from.row.abs_diff(to.row) == 1;
        if is_adjacent && self.cell(to).is_ok_and(|cell| self.position().waiter.board.has(cell)) {
            format!("a jump names the cell where it lands, behind the stone on {to}")
        } else if is_in_chain {
            format!("{from} to {to} is not a jump")
        } else if is_adjacent {
            format!("an x after the first cell marks a jump; write a step as {from}{to}")
        } else {
            format!("{from} to {to} is neither a step nor a jump, which go along a row or a column")
        }
    }

    fn check_bonuses(
        &self,
        mut moved: BitMove<u128>,
        parts: &MoveParts,
    ) -> Result<BitMove<u128>, String> {
        let given = parts.bonuses.len() + parts.reserve_bonuses;
        if given > 0 && !moved.is_capture() {
            return Err(NO_JUMP.into());
        }
        if let Some(hint) = self.mistaken_chain(parts) {
            return Err(hint);
        }
        if given > 0 && self.rules().bonus == Bonus::None {
            return Err("these rules have no bonus".into());
        }
        if given > moved.jumps.into() {
            return Err("each jump earns only one bonus".into());
        }
        for &square in &parts.bonuses {
            moved = moved.removing(self.enemy_cell(square, &moved, "remove")?);
        }
        if parts.reserve_bonuses > self.moves().removable_reserve().into() {
            return Err(if self.rules().bonus_from_reserve {
                format!("{} has too few stones in reserve", self.turn().other())
            } else {
                "these rules take no bonus from the reserve".into()
            });
        }
        let moved = moved.removing_from_reserve(parts.reserve_bonuses as u8);
        let required = *self.moves().bonus_counts(moved.jumps).start();
        match required.saturating_sub(moved.bonuses) {
            0 => Ok(moved),
            lacking => Err(self.lacks_bonuses(&moved, lacking)),
        }
    }

    /// Draughts players write a chain as `c3xe3xe5`, where the second `x` here names a bonus.
    fn mistaken_chain(&self, parts: &MoveParts) -> Option<String> {
        let &next = parts.bonuses.first().filter(|_| parts.must_jump)?;
        self.vacant_cell(next).ok()?;
        let landings = [&parts.path[1..], &[next]].concat();
        self.check_chain(parts.path[0], &landings).ok()?;
        let chain: String = parts.path.iter().chain([&next]).map(Square::to_string).collect();
        Some(format!("x{next} would remove a stone as a bonus; to jump on, write {chain}"))
    }

    fn lacks_bonuses(&self, moved: &BitMove<u128>, lacking: u8) -> String {
        let example = (self.position().waiter.board & !moved.taken).pop();
        let example = example.map_or("r".into(), |cell| self.square(cell).to_string());
        let enemy = self.turn().other();
        let stones = counted(lacking.into(), &format!("more {enemy} stone"));
        format!("it must also remove {stones}: add, say, x{example}")
    }

    fn square(&self, cell: Cell) -> Square {
        Square::of(cell, self.rules().width)
    }

    fn cell(&self, square: Square) -> Result<Cell, String> {
        let height = self.rules().height;
        let width = self.rules().width;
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
        let mover = self.turn();
        if self.position().mover.board.has(cell) {
            Ok(cell)
        } else if self.position().waiter.board.has(cell) {
            Err(format!(
                "{mover} has no stone on {square}: that is {}'s, but {mover} is to move",
                mover.other()
            ))
        } else {
            Err(format!("{mover} has no stone on {square}"))
        }
    }

    fn enemy_cell(
        &self,
        square: Square,
        so_far: &BitMove<u128>,
        verb: &str,
    ) -> Result<Cell, String> {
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
