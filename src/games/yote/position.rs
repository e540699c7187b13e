//! Positions, what a move does to them, and when they end the game.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{Bits, Cell, Direction, Grid};
use super::rules::{Blocked, QuietResult, Rules};

/// One player's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Side<S> {
    pub board: S,
    pub reserve: u8,
    /// On the board and in reserve.
    pub stones: u8,
}

impl<S: Bits> Side<S> {
    pub fn new(board: S, reserve: u8) -> Self {
        Self { board, reserve, stones: board.count() as u8 + reserve }
    }
}

/// A position as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<S> {
    pub mover: Side<S>,
    pub waiter: Side<S>,
    /// Plies since the last drop or capture.
    pub quiet: u32,
}

/// Why a game ended. Only a match has a `move_limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = YoteReason)]
pub(crate) enum Reason {
    AllCaptured,
    FewStones,
    QuietLimit,
    Blocked,
    MoveLimit,
}

/// The end of a game. `result` is `Greater` if the player to move has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub result: Ordering,
    pub reason: Reason,
}

impl<S: Bits> Position<S> {
    pub fn start(rules: &Rules) -> Self {
        let side = Side::new(S::EMPTY, rules.stones);
        Self { mover: side, waiter: side, quiet: 0 }
    }

    /// The same position in another integer, which must hold the board.
    pub fn cast<T: Bits>(&self) -> Position<T> {
        let cast = |side: Side<S>| Side::new(T::narrow(side.board.into()), side.reserve);
        Position { mover: cast(self.mover), waiter: cast(self.waiter), quiet: self.quiet }
    }

    /// The mover's stones less the waiter's.
    #[inline(always)]
    pub fn lead(&self) -> i32 {
        i32::from(self.mover.stones) - i32::from(self.waiter.stones)
    }

    #[inline(always)]
    pub fn vacant(&self, grid: impl Grid<Set = S>) -> S {
        grid.all() & !(self.mover.board | self.waiter.board)
    }

    /// The waiter's stones that the mover can jump.
    #[inline(always)]
    pub fn prey(&self, grid: impl Grid<Set = S>) -> S {
        self.waiter.board & grid.between(self.mover.board, self.vacant(grid))
    }

    /// The mover's stones that the waiter could jump.
    #[inline(always)]
    pub fn threatened(&self, grid: impl Grid<Set = S>) -> S {
        self.passed().prey(grid)
    }

    /// The same stones with the other player to move. No rule allows it; a search imagines it.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, quiet: self.quiet }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, played: &Move<S>) -> Self {
        let dropped = played.from.is_none();
        let left = played.from.map_or(S::EMPTY, S::of);
        Self {
            mover: Side {
                board: self.waiter.board & !played.taken,
                reserve: self.waiter.reserve - played.reserve_bonuses,
                stones: self.waiter.stones - played.stones_taken(),
            },
            waiter: Side {
                board: (self.mover.board & !left) | S::of(played.to),
                reserve: self.mover.reserve - u8::from(dropped),
                stones: self.mover.stones,
            },
            quiet: if dropped || played.is_capture() { 0 } else { self.quiet.saturating_add(1) },
        }
    }

    #[inline(always)]
    pub fn ending(&self, grid: impl Grid<Set = S>, rules: &Rules) -> Option<Ending> {
        let (mover, waiter) = (self.mover.stones, self.waiter.stones);
        let by_stones = mover.cmp(&waiter);
        let (result, reason) = if mover.min(waiter) == 0 {
            (by_stones, Reason::AllCaptured)
        } else if mover.max(waiter) <= rules.draw_at {
            (Ordering::Equal, Reason::FewStones)
        } else if rules.quiet_plies_left(self.quiet) == 0 {
            let drawn = rules.quiet_result == QuietResult::Draw;
            (if drawn { Ordering::Equal } else { by_stones }, Reason::QuietLimit)
        } else if self.is_blocked(grid) {
            let loses = rules.blocked == Blocked::Loses;
            (if loses { Ordering::Less } else { by_stones }, Reason::Blocked)
        } else {
            return None;
        };
        Some(Ending { result, reason })
    }

    #[inline(always)]
    fn is_blocked(&self, grid: impl Grid<Set = S>) -> bool {
        let reach = if self.mover.reserve > 0 { grid.all() } else { grid.around(self.mover.board) };
        !(reach & self.vacant(grid)).any() && !self.prey(grid).any()
    }
}

/// A whole turn: a drop, a step, or jumps with their bonuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move<S> {
    /// `None` for a drop.
    pub from: Option<Cell>,
    pub to: Cell,
    /// The stones that leave the board, jumped or as bonuses.
    pub taken: S,
    pub jumps: u8,
    /// From the board and from the reserve.
    pub bonuses: u8,
    pub reserve_bonuses: u8,
    /// Two bits for each jump's direction. They fit, since a stone can jump at most 12 times on
    /// the standard board and 64 on any other.
    turns: S,
}

impl<S: Bits> Move<S> {
    /// A drop or a step.
    #[inline(always)]
    pub fn plain(from: Option<Cell>, to: Cell) -> Self {
        let none = S::EMPTY;
        Self { from, to, taken: none, jumps: 0, bonuses: 0, reserve_bonuses: 0, turns: none }
    }

    /// A stone that is about to jump.
    #[inline(always)]
    pub fn standing(cell: Cell) -> Self {
        Self::plain(Some(cell), cell)
    }

    #[inline(always)]
    pub fn then_jump(self, grid: impl Grid<Set = S>, direction: Direction) -> Self {
        let over = grid.next(self.to, direction);
        Self {
            to: grid.next(over, direction),
            taken: self.taken | S::of(over),
            jumps: self.jumps + 1,
            turns: self.turns | (S::from(direction as u8) << (2 * u32::from(self.jumps))),
            ..self
        }
    }

    /// With one more bonus: the stone on `cell`.
    #[inline(always)]
    pub fn removing(self, cell: Cell) -> Self {
        Self { taken: self.taken | S::of(cell), bonuses: self.bonuses + 1, ..self }
    }

    #[inline(always)]
    pub fn removing_from_reserve(self, stones: u8) -> Self {
        let reserve_bonuses = self.reserve_bonuses + stones;
        Self { bonuses: self.bonuses + stones, reserve_bonuses, ..self }
    }

    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        self.jumps > 0
    }

    #[inline(always)]
    pub fn stones_taken(&self) -> u8 {
        self.jumps + self.bonuses
    }

    /// The direction of each jump, in order.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let turns: u128 = self.turns.into();
        (0..self.jumps).map(move |jump| Direction::ALL[(turns >> (2 * jump)) as usize & 3])
    }

    /// The same move in another integer, which must hold the board.
    pub fn cast<T: Bits>(self) -> Move<T> {
        let Self { from, to, taken, jumps, bonuses, reserve_bonuses, turns } = self;
        let (taken, turns) = (T::narrow(taken.into()), T::narrow(turns.into()));
        Move { from, to, taken, jumps, bonuses, reserve_bonuses, turns }
    }
}
