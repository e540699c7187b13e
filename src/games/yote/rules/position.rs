//! Positions, what a move does to them, and when they end the game.

use std::cmp::Ordering;

use super::bit_move::BitMove;
use super::bits::Bits;
use super::grid::Grid;
use super::outcome::Reason;
use super::variant::{Blocked, QuietResult, Rules};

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
    #[inline(always)]
    pub fn cast<T: Bits>(&self) -> Position<T> {
        let cast = |Side { board, reserve, stones }: Side<S>| Side {
            board: T::narrow(board.into()),
            reserve,
            stones,
        };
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

    /// The position after a null move: a pass, which no rule allows but a search imagines.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, quiet: self.quiet }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, played: &BitMove<S>) -> Self {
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

    /// How the game has ended, if it has. The first reason that holds counts.
    #[inline(always)]
    pub fn ending(&self, grid: impl Grid<Set = S>, rules: &Rules) -> Option<Ending> {
        let mover = self.mover.stones;
        let waiter = self.waiter.stones;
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
