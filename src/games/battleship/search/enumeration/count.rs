//! Placing ships until three are left, and judging beforehand how long that will take.

use super::trio::{LARGE, MOST_SHIPS, SMALL, Trio};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::{Counters, Tally};
use crate::search::{Budget, Meter, Stopped};

/// Positions counted in a second where ships may touch, on a small board and on a large one.
const SMALL_RATE: f64 = 2e6;
const LARGE_RATE: f64 = 7e5;
/// A free ship has about this many times the places of one on a hit.
const FREE_OVER_HIT: f64 = 5.0;

/// About the number of positions that [`count`] visits.
pub(crate) fn work(position: &Position) -> f64 {
    let factors = position
        .squadrons
        .iter()
        .flat_map(|squadron| (1..=squadron.ships).map(|nth| squadron.room() as f64 / nth as f64));
    let placed = position.ships().saturating_sub(MOST_SHIPS);
    let positions: f64 = factors.take(placed).product();
    if position.hits.is_empty() { positions } else { positions / FREE_OVER_HIT }
}

/// About the most [`work`] that fits in a budget.
pub(crate) fn reach(position: &Position, budget: &Budget) -> f64 {
    let rate = if is_small(position) { SMALL_RATE } else { LARGE_RATE };
    // Ships that keep apart take about three times as long.
    let per_second = rate / (1 + 2 * position.margin) as f64;
    budget.remaining().as_secs_f64() * per_second
}

fn is_small(position: &Position) -> bool {
    position.size.height * (position.size.width + position.margin) <= SMALL
}

pub(crate) fn count(position: &Position, budget: &Budget) -> Result<Tally<u128>, Stopped> {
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
    let trio = Trio::<LANES>::new(position);
    let counters = Counters::new(position);
    let mut search = Enumerator { trio, counters, meter: budget.meter() };
    let layouts = search.layouts(position)?;
    for ship in position.placements() {
        search.counters.add(ship, search.trio.layouts_with(ship).into());
    }
    Ok(search.counters.tally(position, layouts))
}

struct Enumerator<'a, const LANES: usize> {
    trio: Trio<LANES>,
    counters: Counters<u128>,
    meter: Meter<'a>,
}

impl<const LANES: usize> Enumerator<'_, LANES> {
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
