//! Backtracking search: finding one layout, or listing them all.

use fastrand::Rng;

use super::effort::Effort;
use super::position::Position;
use super::{exact, importance_sampling};
use crate::games::battleship::rules::{Cells, Ship, cells_of};
use crate::search::{Budget, Meter, Stopped};

/// Draws tried before the full search, whose layouts crowd into the top left.
const DRAWS: usize = 200;
/// A count may take one part in this many of the time that is left.
const COUNTING_DIVISOR: u32 = 8;

/// Cells that ships must cover, all but `spare` of them.
#[derive(Default)]
pub(super) struct Wanted {
    pub cells: Cells,
    pub spare: usize,
}

/// What a layout must do, beyond fitting its position.
pub(super) trait Goal {
    fn wanted(&self) -> Wanted;
    /// The last word on a whole layout.
    fn accepts(&self, ship_cells: Cells) -> bool;
}

pub(super) struct Anything;

impl Goal for Anything {
    fn wanted(&self) -> Wanted {
        Wanted::default()
    }

    fn accepts(&self, _: Cells) -> bool {
        true
    }
}

/// A layout that meets the goal. `None` is a proof that there is none.
pub(super) fn find(
    position: &Position,
    goal: &impl Goal,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Ship>>, Stopped> {
    let Wanted { cells: wanted, spare } = goal.wanted();
    for _ in 0..DRAWS {
        let mut ships = Vec::new();
        if importance_sampling::draw(position, rng, &mut ships).is_some()
            && (wanted - cells_of(&ships)).len() <= spare
            && goal.accepts(cells_of(&ships))
        {
            return Ok(Some(ships));
        }
        budget.check()?;
    }
    // A search is quick to find a layout, and a count is quick to show that there is none.
    let part = budget.slice(budget.remaining() / COUNTING_DIVISOR);
    if exact::count(position, Effort::QUICK, &part).is_ok_and(|(tally, _)| tally.layouts == 0) {
        return Ok(None);
    }
    let mut search = Backtracker { goal, rng, ships: Vec::new(), budget };
    Ok(search.complete(position.clone(), wanted, spare)?.then_some(search.ships))
}

struct Backtracker<'a, G> {
    goal: &'a G,
    rng: &'a mut Rng,
    ships: Vec<Ship>,
    budget: &'a Budget,
}

impl<G: Goal> Backtracker<'_, G> {
    /// Decides cell after cell: which ship covers it, or that it is water.
    fn complete(
        &mut self,
        mut position: Position,
        mut wanted: Cells,
        mut spare: usize,
    ) -> Result<bool, Stopped> {
        loop {
            self.budget.check()?;
            // The cells that ships must still cover.
            let owed = position.hits.len() + wanted.len().saturating_sub(spare);
            if owed > position.ship_cells() || position.lacks_room() {
                return Ok(false);
            }
            let hit = position.tightest_hit();
            let first_start = || position.placements().map(|ship| ship.start).min();
            let Some(cell) = hit.or(wanted.nth(0).filter(|_| owed > 0)).or_else(first_start) else {
                return Ok(self.goal.accepts(cells_of(&self.ships)));
            };
            let mut choices: Vec<Ship> = position.covering(cell).collect();
            self.rng.shuffle(&mut choices);
            // Long ships are the hardest to fit later.
            choices.sort_by_key(|ship| std::cmp::Reverse(ship.length));
            for ship in choices {
                self.ships.push(ship);
                if self.complete(position.with(ship), wanted - ship.cells(), spare)? {
                    return Ok(true);
                }
                self.ships.pop();
            }
            if hit.is_some() || (wanted.contains(cell) && spare == 0) {
                return Ok(false);
            }
            spare -= usize::from(wanted.contains(cell));
            wanted.remove(cell);
            position.make_water(cell);
        }
    }
}

/// Every layout of a position that is known to have few.
pub(super) fn list(position: &Position, meter: &mut Meter) -> Result<Vec<Vec<Ship>>, Stopped> {
    meter.tick()?;
    if position.is_complete() {
        return Ok(vec![Vec::new()]);
    }
    let mut layouts = Vec::new();
    for (ship, rest) in position.branches() {
        for mut layout in list(&rest, meter)? {
            layout.push(ship);
            layouts.push(layout);
        }
    }
    Ok(layouts)
}
