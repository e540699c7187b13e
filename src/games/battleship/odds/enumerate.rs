//! Exact counts for a few ships: place those on hits and the longest, and count the last three.

use super::super::position::Position;
use super::tally::{Counters, Tally};
use super::trio::{LARGE, MOST_SHIPS, SMALL, Trio};
use crate::search::{Budget, Meter, Stopped};

/// About the number of positions that [`count`] visits.
pub(super) fn work(position: &Position) -> f64 {
    let factors = position
        .squadrons
        .iter()
        .flat_map(|squadron| (1..=squadron.ships).map(|nth| squadron.room() as f64 / nth as f64));
    let placed = position.ships().saturating_sub(MOST_SHIPS);
    // A ship on a hit has about a fifth of the places that a free one has.
    factors.take(placed).product::<f64>() / if position.hits.is_empty() { 1.0 } else { 5.0 }
}

/// About the most [`work`] that fits in a budget.
pub(super) fn reach(position: &Position, budget: &Budget) -> f64 {
    let per_second = if is_small(position) { 2e6 } else { 7e5 } / (1 + 2 * position.margin) as f64;
    budget.remaining().as_secs_f64() * per_second
}

fn is_small(position: &Position) -> bool {
    position.size.height * (position.size.width + position.margin) <= SMALL
}

pub(super) fn count(position: &Position, budget: &Budget) -> Result<Tally<u128>, Stopped> {
    if is_small(position) {
        count_with::<SMALL>(position, budget)
    } else {
        count_with::<LARGE>(position, budget)
    }
}

fn count_with<const LANES: usize>(
    position: &Position,
    budget: &Budget,
) -> Result<Tally<u128>, Stopped> {
    let (trio, counters) = (Trio::<LANES>::new(position), Counters::new(position));
    let mut search = Search { trio, counters, meter: budget.meter() };
    let layouts = search.layouts(position)?;
    for ship in position.placements() {
        search.counters.add(ship, search.trio.layouts_with(ship).into());
    }
    Ok(search.counters.tally(position, layouts))
}

struct Search<'a, const LANES: usize> {
    trio: Trio<LANES>,
    counters: Counters<u128>,
    meter: Meter<'a>,
}

impl<const LANES: usize> Search<'_, LANES> {
    fn layouts(&mut self, position: &Position) -> Result<u128, Stopped> {
        self.meter.tick()?;
        if position.hits.is_empty() && position.ships() <= MOST_SHIPS {
            return Ok(self.trio.count(&position.squadrons).into());
        }
        let mut total = 0;
        for (ship, rest) in position.branches() {
            let layouts = self.layouts(&rest)?;
            self.counters.add(ship, layouts);
            total += layouts;
        }
        Ok(total)
    }
}
