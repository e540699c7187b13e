//! Move generation.
//!
//! Chains and their bonuses can number billions, so moves go to a visitor, which may break off.

use std::ops::{ControlFlow, RangeInclusive};

use super::bit_move::BitMove;
use super::bits::Bits;
use super::grid::{Direction, Grid};
use super::position::Position;
use super::variant::{Bonus, Rules};

/// A visitor's answer to each move.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());
pub(crate) const STOP: Flow = ControlFlow::Break(());

pub(crate) fn stop_if(enough: bool) -> Flow {
    if enough { STOP } else { GO_ON }
}

/// Lists the moves of a position whose game has not ended.
#[derive(Clone, Copy)]
pub(crate) struct MoveGenerator<'a, G: Grid> {
    pub grid: G,
    pub rules: &'a Rules,
    pub position: &'a Position<G::Set>,
}

impl<G: Grid> MoveGenerator<'_, G> {
    /// Drops, then steps, then captures.
    #[inline(always)]
    pub fn all(&self, mut visit: impl FnMut(BitMove<G::Set>) -> Flow) -> Flow {
        self.plain(&mut visit)?;
        self.chains(|chain| self.bonuses(chain, &mut visit))
    }

    /// Drops and steps.
    #[inline(always)]
    pub fn plain(&self, visit: impl FnMut(BitMove<G::Set>) -> Flow) -> Flow {
        self.plain_touching(self.grid.all(), G::Set::EMPTY, visit)
    }

    /// The drops and steps that end in `targets` or start in `origins`.
    #[inline(always)]
    pub fn plain_touching(
        &self,
        targets: G::Set,
        origins: G::Set,
        mut visit: impl FnMut(BitMove<G::Set>) -> Flow,
    ) -> Flow {
        let grid = self.grid;
        let mover = self.position.mover;
        let vacant = self.position.vacant(grid);
        if mover.reserve > 0 {
            for to in (vacant & targets).cells() {
                visit(BitMove::plain(None, to))?;
            }
        }
        for direction in Direction::ALL {
            let wanted = targets | grid.shift(origins, direction);
            for to in (grid.shift(mover.board, direction) & vacant & wanted).cells() {
                visit(BitMove::plain(Some(grid.next(to, direction.opposite())), to))?;
            }
        }
        GO_ON
    }

    /// Whether a drop or step between cells of this board is legal.
    #[inline(always)]
    pub fn allows_plain(&self, played: &BitMove<G::Set>) -> bool {
        let mover = self.position.mover;
        self.position.vacant(self.grid).has(played.to)
            && match played.from {
                None => mover.reserve > 0,
                Some(from) => self.grid.around(mover.board & Bits::of(from)).has(played.to),
            }
    }

    /// Every jump and chain of jumps, without bonuses. A chain comes before its own beginnings.
    #[inline(always)]
    pub fn chains(&self, mut visit: impl FnMut(BitMove<G::Set>) -> Flow) -> Flow {
        for direction in Direction::ALL {
            for from in self.jumpers(direction).cells() {
                let jump = BitMove::standing(from).then_jump(self.grid, direction);
                if self.rules.multi_jump {
                    self.longer_chains(jump, &mut visit)?;
                }
                visit(jump)?;
            }
        }
        GO_ON
    }

    /// The mover's stones that can jump in a direction.
    #[inline(always)]
    pub fn jumpers(&self, direction: Direction) -> G::Set {
        let back = |set| self.grid.shift(set, direction.opposite());
        let Position { mover, waiter, .. } = self.position;
        mover.board & back(waiter.board & back(self.position.vacant(self.grid)))
    }

    pub fn all_jumpers(&self) -> G::Set {
        Direction::ALL.into_iter().fold(G::Set::EMPTY, |all, way| all | self.jumpers(way))
    }

    fn longer_chains(
        &self,
        chain: BitMove<G::Set>,
        visit: &mut impl FnMut(BitMove<G::Set>) -> Flow,
    ) -> Flow {
        let enemies = self.position.waiter.board & !chain.taken;
        let vacant = self.position.vacant(self.grid) | chain.from.map_or(G::Set::EMPTY, Bits::of);
        for direction in Direction::ALL {
            let over = self.grid.shift(Bits::of(chain.to), direction) & enemies;
            if (self.grid.shift(over, direction) & vacant).any() {
                let longer = chain.then_jump(self.grid, direction);
                self.longer_chains(longer, visit)?;
                visit(longer)?;
            }
        }
        GO_ON
    }

    /// The reserve stones that a bonus may take.
    #[inline(always)]
    pub fn removable_reserve(&self) -> u8 {
        if self.rules.bonus_from_reserve { self.position.waiter.reserve } else { 0 }
    }

    /// How many bonuses may follow that many jumps.
    #[inline(always)]
    pub fn bonus_counts(&self, jumps: u8) -> RangeInclusive<u8> {
        let waiter = self.position.waiter;
        let on_board = (waiter.stones - waiter.reserve).saturating_sub(jumps);
        let most = jumps.min(on_board + self.removable_reserve());
        match self.rules.bonus {
            Bonus::Required => most..=most,
            Bonus::Optional => 0..=most,
            Bonus::None => 0..=0,
        }
    }

    /// Completes a chain with each choice of the bonuses it lacks, the largest choices first.
    #[inline(always)]
    pub fn bonuses(
        &self,
        chain: BitMove<G::Set>,
        mut visit: impl FnMut(BitMove<G::Set>) -> Flow,
    ) -> Flow {
        let pool = self.position.waiter.board & !chain.taken;
        for total in self.bonus_counts(chain.jumps).rev() {
            let Some(lacking) = total.checked_sub(chain.bonuses) else { break };
            for from_reserve in 0..=lacking.min(self.removable_reserve()) {
                let partial = chain.removing_from_reserve(from_reserve);
                if lacking - from_reserve == 1 {
                    // The usual case, kept out of the recursion so that it is inlined.
                    for cell in pool.cells() {
                        visit(partial.removing(cell))?;
                    }
                } else {
                    removals(partial, pool, lacking - from_reserve, &mut visit)?;
                }
            }
        }
        GO_ON
    }
}

/// Adds each choice of `count` stones from `pool` to a move.
fn removals<S: Bits>(
    partial: BitMove<S>,
    mut pool: S,
    count: u8,
    visit: &mut impl FnMut(BitMove<S>) -> Flow,
) -> Flow {
    if count == 0 {
        return visit(partial);
    }
    // Starting only where enough stones remain keeps the work in step with the visits.
    while pool.count() >= count.into()
        && let Some(cell) = pool.pop()
    {
        removals(partial.removing(cell), pool, count - 1, visit)?;
    }
    GO_ON
}
