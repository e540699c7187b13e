//! What is left to place, and where it may go: the state of every search over layouts.

use super::squadron::Squadron;
use crate::games::battleship::rules::{Cell, Cells, History, MAX_SIDE, Ship};
use crate::input::Size;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub size: Size,
    /// The water that must lie between two ships.
    pub margin: usize,
    /// Longest first, and none of them empty.
    pub squadrons: Vec<Squadron>,
    /// The hits that no ship covers yet.
    pub hits: Cells,
}

impl Position {
    pub fn new(history: &History) -> Self {
        let rules = &history.rules;
        let squadron = |alike: &[usize]| Squadron::new(history, alike[0], alike.len());
        let squadrons = rules.fleet.chunk_by(usize::eq).map(squadron).collect();
        Self { size: rules.size(), margin: rules.margin(), squadrons, hits: history.hits }
    }

    pub fn ships(&self) -> usize {
        self.squadrons.iter().map(|squadron| squadron.ships).sum()
    }

    pub fn ship_cells(&self) -> usize {
        self.squadrons.iter().map(|squadron| squadron.ships * squadron.length).sum()
    }

    pub fn is_complete(&self) -> bool {
        self.squadrons.is_empty() && self.hits.is_empty()
    }

    pub fn placements(&self) -> impl Iterator<Item = Ship> {
        self.squadrons.iter().flat_map(|squadron| squadron.placements())
    }

    pub fn covering(&self, cell: Cell) -> impl Iterator<Item = Ship> {
        self.squadrons.iter().flat_map(move |squadron| squadron.covering(cell).placements())
    }

    /// The hit that the fewest placements cover.
    pub fn tightest_hit(&self) -> Option<Cell> {
        let mut tightest = (usize::MAX, None);
        for hit in self.hits.iter() {
            let ways = self.squadrons.iter().map(|squadron| squadron.covering(hit).room()).sum();
            if ways <= 1 {
                return Some(hit);
            }
            tightest = tightest.min((ways, Some(hit)));
        }
        tightest.1
    }

    pub fn place(&mut self, ship: Ship) {
        self.hits = self.hits - ship.cells();
        self.squadrons.retain_mut(|squadron| {
            squadron.ships -= usize::from(squadron.length == ship.length);
            squadron.keep_clear_of(ship, self.margin);
            squadron.ships > 0
        });
    }

    pub fn with(&self, ship: Ship) -> Self {
        let mut next = self.clone();
        next.place(ship);
        next
    }

    pub fn make_water(&mut self, cell: Cell) {
        self.squadrons.iter_mut().for_each(|squadron| squadron.keep_clear_of(Ship::dot(cell), 0));
    }

    /// Places the ships that are the only way to cover some hit, and gives them.
    pub fn settle(&mut self) -> Vec<Ship> {
        let mut settled = Vec::new();
        while let Some(hit) = self.tightest_hit()
            && let [ship] = self.covering(hit).take(2).collect::<Vec<_>>()[..]
        {
            self.place(ship);
            settled.push(ship);
        }
        settled
    }

    /// Splits the layouts by one ship, so that each is in exactly one branch: the ship on a hit
    /// or, with no hit left, the first of the longest.
    pub fn branches(&self) -> impl Iterator<Item = (Ship, Self)> + use<> {
        let choices: Vec<Ship> = match self.tightest_hit() {
            Some(_) if self.hits.len() > self.ship_cells() => Vec::new(),
            Some(hit) => self.covering(hit).collect(),
            None => self.squadrons.iter().take(1).flat_map(|first| first.placements()).collect(),
        };
        let mut rest = self.clone();
        choices.into_iter().map(move |ship| {
            for squadron in rest.squadrons.iter_mut().filter(|own| own.length == ship.length) {
                squadron.starts[ship.direction as usize].remove(ship.start);
            }
            (ship, rest.with(ship))
        })
    }

    /// Whether the ships, with their margins, need more cells than they can reach.
    pub fn lacks_room(&self) -> bool {
        let margin = self.margin;
        let mut reach = [0u32; MAX_SIDE + 1];
        for ship in self.placements() {
            let Size { height, width } = ship.direction.extent(ship.length);
            for row in &mut reach[ship.start.row()..][..height + margin] {
                *row |= ((1 << (width + margin)) - 1) << ship.start.column();
            }
        }
        let needed = (self.ship_cells() + self.ships() * margin) * (1 + margin);
        needed > reach.iter().map(|row| row.count_ones() as usize).sum()
            || self.squadrons.iter().any(|squadron| squadron.room() < squadron.ships)
    }
}
