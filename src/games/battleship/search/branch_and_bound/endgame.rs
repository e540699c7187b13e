//! An expectimax search of the endgame, with lower bounds and a transposition table.
//!
//! Every ship cell must be struck, so only the misses differ between strategies. Costs are misses
//! summed over the layouts, which keeps them whole numbers.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::layout_set::LayoutSet;
use super::symmetry::redundant_cells;
use crate::games::battleship::rules::{Cell, Cells, History, MAX_CELLS, Rules, Ship, cells_of};
use crate::search::{Budget, GaveUp, Reservation};

const MOST_WORDS: usize = 6;
pub(crate) const MOST_LAYOUTS: usize = LayoutSet::<MOST_WORDS>::CAPACITY;
/// States searched between looks at the clock and claims on memory.
const BATCH: usize = 128;

/// A shot that no other beats.
#[derive(Clone, Copy)]
pub(crate) struct BestShot {
    pub cell: Cell,
    /// The mean number of misses still to come.
    pub misses: f64,
}

/// Gives up after `most_states`.
pub(crate) fn solve(
    history: &History,
    layouts: &[Vec<Ship>],
    most_states: usize,
    budget: &Budget,
) -> Result<BestShot, GaveUp> {
    if layouts.len() <= LayoutSet::<1>::CAPACITY {
        Endgame::<1>::solve(history, layouts, most_states, budget)
    } else {
        Endgame::<MOST_WORDS>::solve(history, layouts, most_states, budget)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State<const W: usize> {
    layouts: LayoutSet<W>,
    hits: Cells,
}

/// What is known of a state's cost.
#[derive(Clone, Copy)]
struct Bound {
    at_least: u32,
    exact: bool,
}

/// A cell that some layout has a ship on, and the layouts in which a shot there misses.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Target {
    misses: u32,
    cell: Cell,
}

/// A placement, and the layouts that have it.
#[derive(Clone, Copy)]
struct Placement<const W: usize> {
    length: usize,
    cells: Cells,
    layouts: LayoutSet<W>,
}

struct Endgame<'a, const W: usize> {
    rules: &'a Rules,
    /// The cells that were worth a shot at the start.
    open: Cells,
    /// By cell, the layouts that have a ship on it.
    cover: Vec<LayoutSet<W>>,
    /// By cell, the placements on it.
    placements: Vec<Vec<Placement<W>>>,
    /// The transposition table.
    known: FxHashMap<State<W>, Bound>,
    states_left: usize,
    reservation: Reservation,
    budget: &'a Budget,
}

/// Likeliest first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn find_targets<const W: usize>(
    cells: Cells,
    layouts: LayoutSet<W>,
    cover: &[LayoutSet<W>],
) -> Vec<Target> {
    let all = layouts.len();
    let mut targets = Vec::with_capacity(cells.len());
    for cell in cells.iter() {
        let misses = all - (layouts & cover[cell.index()]).len();
        if misses < all {
            targets.push(Target { misses, cell });
        }
    }
    targets.sort_unstable_by_key(|target| target.misses);
    targets
}

/// The misses before the first hit, among `left` of the `all` layouts, if the likeliest cells
/// were to hit different ones.
fn fewest_misses<'t>(all: u32, left: u32, targets: impl Iterator<Item = &'t Target>) -> u32 {
    let missed = targets.scan(left, |left, target| {
        *left = left.checked_sub(all - target.misses)?;
        Some(*left)
    });
    missed.sum()
}

impl<'a, const W: usize> Endgame<'a, W> {
    fn solve(
        history: &'a History,
        layouts: &[Vec<Ship>],
        most_states: usize,
        budget: &'a Budget,
    ) -> Result<BestShot, GaveUp> {
        let ship_cells = layouts.iter().fold(Cells::NONE, |cells, ships| cells | cells_of(ships));
        let mut endgame = Self {
            rules: &history.rules,
            open: ship_cells - history.struck,
            cover: vec![LayoutSet::NONE; MAX_CELLS],
            placements: vec![Vec::new(); MAX_CELLS],
            known: FxHashMap::default(),
            states_left: most_states,
            reservation: budget.reserve(0)?,
            budget,
        };
        let mut start = State { layouts: LayoutSet::NONE, hits: history.hits };
        for (index, ships) in layouts.iter().enumerate() {
            start.layouts.insert(index);
            ships.iter().for_each(|&ship| endgame.note(ship, index));
        }
        let (misses, cell) = endgame.best(&start, u32::MAX, redundant_cells(history, layouts))?;
        let cell = cell.expect("some ship cell is not struck");
        Ok(BestShot { cell, misses: f64::from(misses) / layouts.len() as f64 })
    }

    fn note(&mut self, ship: Ship, layout: usize) {
        let length = ship.length;
        let cells = ship.cells();
        for cell in (cells & self.open).iter() {
            self.cover[cell.index()].insert(layout);
            let known = &mut self.placements[cell.index()];
            let index = known.iter().position(|known| known.cells == cells).unwrap_or_else(|| {
                known.push(Placement { length, cells, layouts: LayoutSet::NONE });
                known.len() - 1
            });
            known[index].layouts.insert(layout);
        }
    }

    fn targets(&self, state: &State<W>) -> Vec<Target> {
        find_targets(self.open - state.hits, state.layouts, &self.cover)
    }

    /// What is known of a state with no search.
    fn bound(&self, state: &State<W>) -> Bound {
        self.known.get(state).copied().unwrap_or_else(|| {
            let all = state.layouts.len();
            let targets = self.targets(state);
            let exact = targets.last().is_none_or(|worst| worst.misses == 0);
            Bound { at_least: fewest_misses(all, all, targets.iter()), exact }
        })
    }

    /// The cost of a state and its best shot if that is below `limit`, and otherwise a lower bound
    /// that is not. Each of the `skipped` cells is no better than some other.
    fn best(
        &mut self,
        state: &State<W>,
        mut limit: u32,
        skipped: Cells,
    ) -> Result<(u32, Option<Cell>), GaveUp> {
        self.spend()?;
        let all = state.layouts.len();
        let targets = self.targets(state);
        let choices = || targets.iter().filter(|target| !skipped.contains(target.cell));
        let mut sure = choices().take_while(|target| target.misses == 0);
        let forced = sure.find(|target| self.gains_nothing_by_waiting(state, target.cell));
        let mut least = u32::MAX;
        let mut best = None;
        for &target in choices().filter(|&target| forced.is_none_or(|forced| forced == target)) {
            let others = targets.iter().filter(|&&other| other != target);
            let floor = target.misses + fewest_misses(all, target.misses, others);
            let cost = if floor < limit { self.cost_of_shot(state, target, limit)? } else { floor };
            least = least.min(cost);
            if cost < limit {
                limit = cost;
                best = Some(target.cell);
            }
        }
        self.known.insert(*state, Bound { at_least: least, exact: best.is_some() });
        Ok((least, best))
    }

    fn spend(&mut self) -> Result<(), GaveUp> {
        self.states_left = self.states_left.checked_sub(1).ok_or(GaveUp::TooLarge)?;
        if self.states_left.is_multiple_of(BATCH) {
            // The table has slack, and a copy while it grows.
            let bytes = 4 * size_of::<(State<W>, Bound)>() * (self.known.len() + BATCH);
            self.reservation.resize(bytes)?;
            self.budget.check()?;
        }
        Ok(())
    }

    /// Whether a sure hit may as well be taken now. If the cell could belong to either of two
    /// ships that touch, the order of the hits changes what their sinkings tell.
    fn gains_nothing_by_waiting(&self, state: &State<W>, cell: Cell) -> bool {
        let mut placements = self.placements[cell.index()].iter();
        !self.rules.announce_sunk
            || !self.rules.touching
            || self.rules.fleet.len() == 1
            || placements.any(|placement| (state.layouts - placement.layouts).is_empty())
    }

    fn cost_of_shot(&mut self, state: &State<W>, shot: Target, limit: u32) -> Result<u32, GaveUp> {
        // Bounds for all the outcomes first: often they rule the shot out with no search.
        let outcomes = self.outcomes(state, shot.cell).map(|next| (self.bound(&next), next));
        let outcomes: Vec<_> = outcomes.collect();
        let mut total = shot.misses + outcomes.iter().map(|(bound, _)| bound.at_least).sum::<u32>();
        for (bound, next) in outcomes.iter().filter(|(bound, _)| !bound.exact) {
            if total >= limit {
                break;
            }
            let others = total - bound.at_least;
            total = others + self.best(next, limit - others, Cells::NONE)?.0;
        }
        Ok(total)
    }

    /// The states that a shot can lead to: by each length sunk, by a hit and by a miss.
    fn outcomes(&self, state: &State<W>, cell: Cell) -> impl Iterator<Item = State<W>> + use<W> {
        let cover = self.cover[cell.index()];
        let mut hits = state.hits;
        hits.insert(cell);
        let mut wounded = state.layouts & cover;
        let mut sunk = Vec::new();
        for placement in self.placements[cell.index()].iter().filter(|_| self.rules.announce_sunk) {
            let layouts = wounded & placement.layouts;
            if layouts.is_empty() || !(placement.cells - hits).is_empty() {
                continue;
            }
            wounded = wounded - layouts;
            match sunk.iter_mut().find(|(length, _)| *length == placement.length) {
                Some((_, alike)) => *alike = *alike | layouts,
                None => sunk.push((placement.length, layouts)),
            }
        }
        let missed = State { layouts: state.layouts - cover, hits: state.hits };
        let on_ships = sunk.into_iter().map(|(_, layouts)| layouts).chain([wounded]);
        let on_ships = on_ships.map(move |layouts| State { layouts, hits });
        on_ships.chain([missed]).filter(|next| !next.layouts.is_empty())
    }
}
