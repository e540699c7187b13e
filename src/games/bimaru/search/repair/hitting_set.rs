//! Branch and bound for a small set of cells that has one of each of some sets.

use crate::games::bimaru::rules::MAX_SIDE;
use crate::search::{Budget, Stopped};

/// A row times [`MAX_SIDE`], plus a column.
pub(super) type Cell = u16;

const CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Some cells, in order.
pub(super) type Set = Box<[Cell]>;

pub(super) fn is_hit(set: &[Cell], cells: &[Cell]) -> bool {
    cells.iter().any(|cell| set.binary_search(cell).is_ok())
}

/// How many of the sets have each cell.
pub(super) fn frequencies<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Vec<u32> {
    let mut counts = vec![0; CELLS];
    sets.into_iter().flatten().for_each(|&cell| counts[usize::from(cell)] += 1);
    counts
}

/// One of at most `most` cells. `None` is a proof that there is none.
pub(super) fn find(
    sets: &[Set],
    most: usize,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut unhit: Vec<&Set> = sets.iter().collect();
    unhit.sort_by_key(|set| set.len());
    let mut search = Search { budget, chosen: Vec::new(), is_barred: [false; CELLS] };
    Ok(search.extend(&unhit, most)?.then_some(search.chosen))
}

struct Search<'a> {
    budget: &'a Budget,
    chosen: Vec<Cell>,
    /// The cells that an earlier branch has tried, with all that they could lead to.
    is_barred: [bool; CELLS],
}

impl Search<'_> {
    /// Whether `spare` more cells can hit all of `unhit`, which is smallest first.
    fn extend(&mut self, unhit: &[&Set], spare: usize) -> Result<bool, Stopped> {
        let Some(smallest) = unhit.first() else { return Ok(true) };
        self.budget.check()?;
        if self.needs_more_than(spare, unhit) {
            return Ok(false);
        }
        let mut choices: Vec<Cell> = self.allowed(smallest).collect();
        if spare == 1 {
            let hits_all = |cell: &Cell| unhit.iter().all(|set| is_hit(set, &[*cell]));
            let last = choices.into_iter().find(hits_all);
            self.chosen.extend(last);
            return Ok(last.is_some());
        }

        let counts = frequencies(unhit.iter().copied());
        choices.sort_by_key(|&cell| std::cmp::Reverse(counts[usize::from(cell)]));
        for &cell in &choices {
            let rest: Vec<&Set> =
                unhit.iter().copied().filter(|set| !is_hit(set, &[cell])).collect();
            self.chosen.push(cell);
            if self.extend(&rest, spare - 1)? {
                return Ok(true);
            }
            self.chosen.pop();
            self.is_barred[usize::from(cell)] = true;
        }
        choices.iter().for_each(|&cell| self.is_barred[usize::from(cell)] = false);
        Ok(false)
    }

    /// Sets with no allowed cell in common need a cell each.
    fn needs_more_than(&self, spare: usize, unhit: &[&Set]) -> bool {
        let mut is_taken = [false; CELLS];
        let mut disjoint = 0;
        for set in unhit {
            if self.allowed(set).all(|cell| !is_taken[usize::from(cell)]) {
                disjoint += 1;
                if disjoint > spare || self.allowed(set).next().is_none() {
                    return true;
                }
                set.iter().for_each(|&cell| is_taken[usize::from(cell)] = true);
            }
        }
        false
    }

    fn allowed(&self, set: &[Cell]) -> impl Iterator<Item = Cell> {
        set.iter().copied().filter(|&cell| !self.is_barred[usize::from(cell)])
    }
}
