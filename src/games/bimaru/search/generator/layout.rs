//! Random layouts of a fleet.

use fastrand::Rng;

use crate::games::bimaru::rules::{
    Axis, Grid, Puzzle, Setup, Ship, beside, bits, flanks, run_starts, span,
};
use crate::games::bimaru::search::solve::find_one;
use crate::input::Size;
use crate::search::{Budget, Stopped};

/// A fleet on a board, which can be stirred into other layouts.
pub(crate) struct Layout {
    size: Size,
    ships: Vec<Ship>,
    grid: Grid,
}

impl Layout {
    /// `None` is a proof that the fleet, which is longest first, does not fit.
    pub fn new(
        size: Size,
        fleet: &[usize],
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        const TRIES: usize = 20;
        if let Some(layout) = (0..TRIES).find_map(|_| Self::scattered(size, fleet, rng)) {
            return Ok(Some(layout));
        }
        let blank =
            Puzzle::from_setup(Setup::blank(size, fleet)).expect("the size and fleet were checked");
        Ok(find_one(&blank, budget)?.map(|grid| Self { size, ships: grid.ships(), grid }))
    }

    /// Quick, but fails on crowded boards.
    fn scattered(size: Size, fleet: &[usize], rng: &mut Rng) -> Option<Self> {
        let mut layout = Self { size, ships: Vec::new(), grid: Grid::default() };
        for length in fleet {
            let ship = layout.drop_anywhere(*length, rng)?;
            layout.ships.push(ship);
        }
        Some(layout)
    }

    /// Lifts each ship and drops it again, a few times over.
    pub fn stir(&mut self, rng: &mut Rng) -> Grid {
        const ROUNDS: usize = 3;
        for index in (0..self.ships.len()).cycle().take(ROUNDS * self.ships.len()) {
            let ship = self.ships[index];
            let (line, start) = ship.position();
            self.grid.remove(ship.direction, line, span(start, ship.length));
            self.ships[index] =
                self.drop_anywhere(ship.length, rng).expect("its old place is free");
        }
        self.grid
    }

    fn drop_anywhere(&mut self, length: usize, rng: &mut Rng) -> Option<Ship> {
        let mut places = Vec::new();
        for axis in Axis::BOTH {
            for line in 0..axis.lines(self.size) {
                let near = self.grid[axis][line] | flanks(&self.grid[axis], line);
                let free = span(0, axis.other().lines(self.size)) & !near & !beside(near);
                places.extend(bits(run_starts(free, length)).map(|start| (axis, line, start)));
            }
        }
        let (axis, line, start) = rng.choice(places)?;
        self.grid.insert(axis, line, span(start, length));
        Some(Ship::along(axis, line, start, length))
    }
}
