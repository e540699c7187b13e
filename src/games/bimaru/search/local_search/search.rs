//! Lifting a ship, and choosing where to put it down.

use std::array::from_fn;

use fastrand::Rng;

use super::conflicts::Conflicts;
use crate::games::bimaru::rules::{Axis, MAX_SIDE, Ship, bits};
use crate::games::bimaru::search::found::Progress;
use crate::games::bimaru::search::propagation::{ShipClass, State};
use crate::input::Size;

const TEMPERATURE: f32 = 0.09;
const STEPS_BETWEEN_REWEIGHINGS: u64 = 10;
/// The random numbers that are drawn in advance. A step reads a stretch of them.
const NOISE: usize = 1 << 12;

pub(crate) struct LocalSearch {
    size: Size,
    classes: Vec<ShipClass>,
    /// Each ship's class, and its place once it has one.
    ships: Vec<(usize, Option<Ship>)>,
    conflicts: Conflicts,
    /// Gumbel noise. The cheapest place with it is a draw by the Boltzmann distribution without it.
    noise: Box<[f32; NOISE]>,
    steps: u64,
    rng: Rng,
}

impl LocalSearch {
    /// `root` is propagated, and has ships, none of them placed.
    pub fn new(root: &State, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let of_class = |(index, class): (usize, &ShipClass)| vec![(index, None); class.left];
        let gumbel = |_| TEMPERATURE * (-rng.f32().max(f32::EPSILON).ln()).ln();
        Self {
            size: root.board.size,
            classes: root.classes.clone(),
            ships: root.classes.iter().enumerate().flat_map(of_class).collect(),
            conflicts: Conflicts::new(&root.board),
            noise: Box::new(from_fn(gumbel)),
            steps: 0,
            rng,
        }
    }

    /// It may find one solution many times.
    pub fn step(&mut self) -> Progress {
        let fleet = self.ships.len() as u64;
        // The first steps put each ship down, the longest first.
        let index = if self.steps < fleet { self.steps } else { self.rng.u64(..fleet) } as usize;
        self.steps += 1;
        let (class, lifted) = self.ships[index];
        if let Some(lifted) = lifted {
            self.conflicts.count(lifted, -1);
        }
        let ship = self.choose_place(class);
        self.ships[index] = (class, Some(ship));
        self.conflicts.count(ship, 1);

        if self.steps >= fleet && self.conflicts.are_none() {
            let ships = self.ships.iter().filter_map(|&(_, ship)| ship);
            return Progress::Found(ships.flat_map(Ship::cells).collect());
        }
        if self.steps > fleet && self.steps.is_multiple_of(STEPS_BETWEEN_REWEIGHINGS) {
            self.conflicts.reweigh();
        }
        Progress::Searching
    }

    fn choose_place(&mut self, class: usize) -> Ship {
        let ShipClass { length, ref starts, .. } = self.classes[class];
        let mut draw = self.rng.usize(..NOISE);
        let mut least = f32::INFINITY;
        let mut best = (Axis::Across, 0, 0);
        for axis in Axis::BOTH {
            let mut crossing = [0.0; MAX_SIDE + 1];
            for (line, cost) in crossing[..axis.other().lines(self.size)].iter_mut().enumerate() {
                *cost = self.conflicts.cost_in_line(axis.other(), line, 1);
            }
            for line in (0..axis.lines(self.size)).filter(|&line| starts[axis][line] != 0) {
                let own = self.conflicts.cost_in_line(axis, line, length);
                let costs = self.conflicts.costs_along(axis, line, &crossing);
                for start in bits(starts[axis][line]) {
                    draw += 1;
                    let cost = own + costs.of(start, length) + self.noise[draw % NOISE];
                    if cost < least {
                        least = cost;
                        best = (axis, line, start);
                    }
                }
            }
        }
        let (axis, line, start) = best;
        Ship::along(axis, line, start, length)
    }
}
