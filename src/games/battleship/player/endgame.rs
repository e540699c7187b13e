//! The shot that leaves the fewest misses on average, by exhaustive search over few layouts.
//!
//! Every ship cell must be struck, so only the misses differ between strategies. Costs are misses
//! summed over the layouts, which keeps them whole numbers.

use rustc_hash::FxHashMap;

use super::super::rules::{Cell, Cells, Heard, History, MAX_CELLS, Rules, Ship, cells_of};
use crate::search::{Budget, Reservation, Stopped};

/// The most layouts that can be searched.
pub(super) const MOST_LAYOUTS: usize = 512;
/// What a state takes in the table, with the table's slack and its copy while it grows.
const BYTES_A_STATE: usize = 4 * size_of::<(State, Bound)>();
const STATES_A_RESERVATION: usize = 4096;

/// A set of layouts, by their indices.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Layouts([u64; MOST_LAYOUTS / 64]);

impl Layouts {
    fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn extend(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    #[inline]
    fn within(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    fn without(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    layouts: Layouts,
    hits: Cells,
}

/// What is known of a state's cost.
#[derive(Clone, Copy)]
struct Bound {
    at_least: u32,
    exact: bool,
}

/// The cells that are worth a shot in a state, likeliest first, with the layouts that each hits.
type Targets = Vec<(u32, Cell)>;

struct Endgame<'a> {
    rules: &'a Rules,
    /// The cells that were open at the start.
    open: Cells,
    /// By cell, the layouts that have a ship on it.
    cover: Vec<Layouts>,
    /// By cell, each placement on it, and the layouts that have that.
    ships: Vec<Vec<(Ship, Layouts)>>,
    known: FxHashMap<State, Bound>,
    states_left: usize,
    reservation: Reservation,
    budget: &'a Budget,
}

/// The best shot, and the mean number of misses still to come. Gives up after `most_states`.
pub(super) fn solve(
    history: &History,
    layouts: &[Vec<Ship>],
    most_states: usize,
    budget: &Budget,
) -> Result<(Cell, f64), Stopped> {
    let ship_cells = layouts.iter().fold(Cells::NONE, |cells, ships| cells | cells_of(ships));
    let mut endgame = Endgame {
        rules: &history.rules,
        open: ship_cells - history.struck,
        cover: vec![Layouts::default(); MAX_CELLS],
        ships: vec![Vec::new(); MAX_CELLS],
        known: FxHashMap::default(),
        states_left: most_states,
        reservation: budget.reserve(0)?,
        budget,
    };
    let mut start = State { layouts: Layouts::default(), hits: history.hits };
    for (index, ships) in layouts.iter().enumerate() {
        start.layouts.insert(index);
        ships.iter().for_each(|&ship| endgame.note(ship, index));
    }
    let targets = endgame.targets(&start);
    let (misses, cell) = endgame.best(&start, &targets, u32::MAX)?;
    Ok((cell.ok_or(Stopped)?, f64::from(misses) / layouts.len() as f64))
}

/// The misses before the first hit, if the likeliest cells were to hit different layouts.
fn fewest_misses(layouts: u32, targets: &Targets) -> u32 {
    let missed = targets.iter().scan(layouts, |left, &(hit, _)| {
        *left = left.saturating_sub(hit);
        Some(*left)
    });
    missed.sum()
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_hits(cells: Cells, layouts: &Layouts, cover: &[Layouts]) -> Targets {
    let mut targets = Vec::with_capacity(cells.len());
    for cell in cells.iter() {
        let hit = layouts.within(&cover[cell.index()]).len();
        if hit > 0 {
            targets.push((hit, cell));
        }
    }
    targets
}

impl Endgame<'_> {
    fn note(&mut self, ship: Ship, layout: usize) {
        for cell in (ship.cells() & self.open).iter() {
            self.cover[cell.index()].insert(layout);
            let ships = &mut self.ships[cell.index()];
            let index = ships.iter().position(|&(known, _)| known == ship).unwrap_or_else(|| {
                ships.push((ship, Layouts::default()));
                ships.len() - 1
            });
            ships[index].1.insert(layout);
        }
    }

    fn targets(&self, state: &State) -> Targets {
        let mut targets = count_hits(self.open - state.hits, &state.layouts, &self.cover);
        targets.sort_unstable_by_key(|&(hit, cell)| (std::cmp::Reverse(hit), cell));
        targets
    }

    /// The cost of a state if that is below `limit`, and otherwise a lower bound that is not.
    fn cost(&mut self, state: &State, limit: u32) -> Result<u32, Stopped> {
        let (floor, targets) = match self.known.get(state).copied() {
            Some(known) if known.exact || known.at_least >= limit => return Ok(known.at_least),
            Some(known) => (known.at_least, self.targets(state)),
            None => {
                let (layouts, targets) = (state.layouts.len(), self.targets(state));
                if targets.iter().all(|&(hit, _)| hit == layouts) {
                    return Ok(0);
                }
                (fewest_misses(layouts, &targets), targets)
            }
        };
        let at_least = if floor < limit { self.best(state, &targets, limit)?.0 } else { floor };
        self.remember(state, Bound { at_least, exact: at_least < limit })?;
        Ok(at_least)
    }

    fn remember(&mut self, state: &State, bound: Bound) -> Result<(), Stopped> {
        if self.known.len().is_multiple_of(STATES_A_RESERVATION) {
            self.reservation.resize((self.known.len() + STATES_A_RESERVATION) * BYTES_A_STATE)?;
        }
        self.states_left = self.states_left.checked_sub(1).ok_or(Stopped)?;
        if self.states_left.is_multiple_of(256) {
            self.budget.check()?;
        }
        self.known.insert(*state, bound);
        Ok(())
    }

    /// As [`cost`](Self::cost), with the shot if it is below the limit.
    fn best(
        &mut self,
        state: &State,
        targets: &Targets,
        mut limit: u32,
    ) -> Result<(u32, Option<Cell>), Stopped> {
        let layouts = state.layouts.len();
        let mut sure = targets.iter().take_while(|&&(hit, _)| hit == layouts);
        let forced = sure.find(|&&(_, cell)| self.gains_nothing_by_waiting(state, cell));
        let mut best = (u32::MAX, None);
        for &(hit, cell) in forced.map_or(&targets[..], std::slice::from_ref) {
            if layouts - hit >= limit {
                best.0 = best.0.min(layouts - hit);
                break;
            }
            let cost = self.cost_of_shot(state, cell, layouts - hit, limit)?;
            best.0 = best.0.min(cost);
            if cost < limit {
                (limit, best.1) = (cost, Some(cell));
            }
        }
        Ok(best)
    }

    /// Whether a sure hit may as well be taken now. If the cell could belong to either of two
    /// ships that touch, the order of the hits changes what their sinkings tell.
    fn gains_nothing_by_waiting(&self, state: &State, cell: Cell) -> bool {
        let rules = self.rules;
        let in_all = |(_, layouts): &(Ship, Layouts)| state.layouts.without(layouts).is_empty();
        !rules.announce_sunk
            || !rules.touching
            || rules.fleet.len() == 1
            || self.ships[cell.index()].iter().any(in_all)
    }

    fn cost_of_shot(
        &mut self,
        state: &State,
        cell: Cell,
        misses: u32,
        limit: u32,
    ) -> Result<u32, Stopped> {
        let outcomes = self.outcomes(state, cell);
        // Bounds for all the outcomes first: often they rule the shot out with no search.
        let (mut floors, mut total) = (Vec::with_capacity(outcomes.len()), misses);
        for (_, next) in &outcomes {
            floors.push(self.cost(next, 0)?);
        }
        total += floors.iter().sum::<u32>();
        for ((_, next), floor) in outcomes.iter().zip(floors) {
            if total >= limit {
                break;
            }
            total += self.cost(next, limit - (total - floor))? - floor;
        }
        Ok(total)
    }

    fn outcomes(&self, state: &State, cell: Cell) -> Vec<(Heard, State)> {
        let (missed, mut hits) = (state.layouts.without(&self.cover[cell.index()]), state.hits);
        let mut outcomes = vec![(Heard::Miss, State { layouts: missed, hits })];
        hits.insert(cell);
        let mut wounded = state.layouts.without(&missed);
        for (ship, layouts) in &self.ships[cell.index()] {
            let heard = Heard::of_hit(self.rules, *ship, hits);
            if heard != Heard::Hit {
                let sunk = wounded.within(layouts);
                wounded = wounded.without(layouts);
                match outcomes.iter_mut().find(|(known, _)| *known == heard) {
                    Some((_, next)) => next.layouts.extend(&sunk),
                    None => outcomes.push((heard, State { layouts: sunk, hits })),
                }
            }
        }
        outcomes.push((Heard::Hit, State { layouts: wounded, hits }));
        outcomes.retain(|(_, next)| !next.layouts.is_empty());
        outcomes
    }
}
