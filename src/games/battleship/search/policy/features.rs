//! What the network is told about a game and about each promising cell.
//!
//! Each feature is shifted and scaled to vary by about 1 around 0, which makes learning quicker.
//! Any change here needs the network to be trained again.

use super::coverage::{LANES, Plane, Starts, Threshold, marginal_worth};
use super::parity::Lattices;
use crate::games::battleship::rules::{Cell, Cells, History};
use crate::games::battleship::search::tally::Tally;
use crate::input::Size;

/// Those of the classic fleet.
pub(crate) const LENGTHS: [usize; 4] = [2, 3, 4, 5];
pub(crate) const STATE_FEATURES: usize = 15;
/// They start with those of the state.
pub(crate) const CELL_FEATURES: usize = STATE_FEATURES + 28;

/// A length with fewer hidden ships than this, on average, is not planned for.
const HARDLY_HIDDEN: f32 = 0.02;
/// The candidates are the best so many cells, of those with this share of the best appeal.
const MOST_CANDIDATES: usize = 16;
const LEAST_APPEAL: f32 = 0.6;
/// How much each length counts in the plan for the whole fleet.
const WEIGHTS_IN_PLAN: [f32; 4] = [2.0, 1.0, 0.7, 0.5];
/// For the plans for the 2-ship, for the 3-ships and for the whole fleet.
const THRESHOLDS: [Threshold; 3] = [
    Threshold { worth: 0.45, steepness: 6.0 },
    Threshold { worth: 0.35, steepness: 8.0 },
    Threshold { worth: 0.45, steepness: 10.0 },
];
/// Earlier shots are counted at each of these offsets from a cell, turned and mirrored.
const NEIGHBOURS: [(i32, i32); 6] = [(1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3)];

pub(crate) struct Candidate {
    pub cell: Cell,
    /// The logarithm of its appeal over the best cell's.
    pub log_appeal: f32,
    pub features: [f32; CELL_FEATURES],
}

/// What is known of the ships of one length.
struct Kind {
    /// The mean number that have not been hit.
    ships: f32,
    starts: Starts,
    /// On each cell that is not struck, the chance of one that has not been hit, and of one that has.
    hidden: Plane,
    wounded: Plane,
    best_hidden: f32,
    lattices: Option<Lattices>,
}

impl Kind {
    /// From 0 to 1, how far one is still to be found.
    fn presence(&self) -> f32 {
        self.ships.min(1.0)
    }
}

/// The chances of a classic game, cell by cell.
pub(crate) struct Survey {
    size: Size,
    open: Cells,
    kinds: [Kind; 4],
    /// Of all lengths together.
    hidden: Plane,
    wounded: Plane,
    sinking: Plane,
}

impl Survey {
    pub fn new(history: &History, chances: &Tally<f64>) -> Self {
        let open = history.unstruck();
        let (wounded, hidden) = chances.split_by(history.hits);
        let ships = hidden.ships_by_length();

        let mut hidden_cover = [[0.0; LANES]; 4];
        for &(ship, chance) in &hidden.ships {
            let cover = &mut hidden_cover[ship.length - LENGTHS[0]];
            ship.indexes().for_each(|index| cover[index] += chance as f32);
        }
        let mut wounded_cover = [[0.0; LANES]; 4];
        let mut sinking = [0.0; LANES];
        for &(ship, chance) in &wounded.ships {
            let left = ship.cells() & open;
            for cell in left.iter() {
                wounded_cover[ship.length - LENGTHS[0]][cell.index()] += chance as f32;
                sinking[cell.index()] += chance as f32 * f32::from(left.len() == 1);
            }
        }

        let kind = |index: usize| {
            let length = LENGTHS[index];
            let ships = ships[length] as f32;
            let cover = hidden_cover[index];
            Kind {
                ships,
                starts: Starts::of(&hidden, length),
                hidden: cover,
                wounded: wounded_cover[index],
                best_hidden: greatest(&cover),
                lattices: (ships > HARDLY_HIDDEN)
                    .then(|| Lattices::new(length, &cover, ships, open)),
            }
        };
        let total = |planes: &[Plane; 4]| {
            std::array::from_fn(|index| planes.iter().map(|plane| plane[index]).sum())
        };
        Self {
            size: history.rules.size(),
            open,
            kinds: std::array::from_fn(kind),
            hidden: total(&hidden_cover),
            wounded: total(&wounded_cover),
            sinking,
        }
    }

    /// The chances that a shot finds a new ship of each length, and that it hits a wounded one.
    pub fn chances_at(&self, cell: Cell) -> ([f32; 4], f32) {
        (self.kinds.each_ref().map(|kind| kind.hidden[cell.index()]), self.wounded[cell.index()])
    }

    pub fn state(&self) -> [f32; STATE_FEATURES] {
        let best_wounded = greatest(&self.wounded);
        let mut features = vec![1.0];
        for (kind, length) in self.kinds.iter().zip(LENGTHS) {
            let shots_to_cover = kind.starts.room(kind.ships) / length as f32;
            features.extend([kind.ships, kind.presence() * shots_to_cover / 20.0]);
        }
        for kind in &self.kinds[..2] {
            let shots = kind.lattices.as_ref().map_or(0.0, Lattices::fewest_shots);
            features.push(kind.presence() * shots / 20.0);
        }
        features.extend([
            best_wounded,
            f32::from(best_wounded > 0.05),
            self.wounded.iter().sum::<f32>() / 3.0,
            greatest(&self.hidden) * 3.0,
        ]);
        features.try_into().expect("the count is right")
    }

    /// A rough score, which picks the candidates and is the rating before any learning. A new ship
    /// is worth more than another hit, and the 2-ship most.
    fn appeal(&self, cell: Cell) -> f32 {
        let index = cell.index();
        let new_ship = self.hidden[index] + self.kinds[0].hidden[index];
        (self.wounded[index] + 1.5 * new_ship * (1.0 - self.wounded[index])).max(f32::MIN_POSITIVE)
    }

    /// The worth of each cell under the three plans, after their first round and their last.
    fn plans(&self) -> [[Plane; 2]; 3] {
        let [two, three, ..] = &self.kinds;
        let plan_for = |kind: &Kind, threshold| match kind.lattices {
            Some(_) => marginal_worth(&[(&kind.starts, 1.0)], threshold),
            None => [[0.0; LANES]; 2],
        };
        let afloat = self.kinds.iter().zip(WEIGHTS_IN_PLAN).filter(|(kind, _)| kind.ships > 0.0);
        let fleet: Vec<_> = afloat.map(|(kind, weight)| (&kind.starts, weight)).collect();
        [
            plan_for(two, THRESHOLDS[0]),
            plan_for(three, THRESHOLDS[1]),
            marginal_worth(&fleet, THRESHOLDS[2]),
        ]
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let plans = self.plans();
        let best = self.open.iter().map(|cell| self.appeal(cell)).fold(0.0, f32::max);
        let mut cells: Vec<(f32, Cell)> = Vec::new();
        for cell in self.open.iter() {
            let share = self.appeal(cell) / best;
            if share >= LEAST_APPEAL {
                cells.push((share + 0.3 * plans[2][1][cell.index()], cell));
            }
        }
        cells.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        cells.truncate(MOST_CANDIDATES);

        let state = self.state();
        let peaks = [greatest(&self.wounded), greatest(&self.hidden)];
        let describe = |(_, cell)| {
            let log_appeal = (self.appeal(cell) / best).ln();
            let mut features = Vec::with_capacity(CELL_FEATURES);
            features.extend(state);
            features.push(log_appeal * 5.0);
            self.add_chances(cell, peaks, &mut features);
            self.add_plans(cell, &plans, &mut features);
            features.extend(NEIGHBOURS.map(|offset| self.struck_at(cell, offset) * 0.5));
            Candidate {
                cell,
                log_appeal,
                features: features.try_into().expect("the count is right"),
            }
        };
        cells.into_iter().map(describe).collect()
    }

    fn add_chances(
        &self,
        cell: Cell,
        [best_wounded, best_hidden]: [f32; 2],
        features: &mut Vec<f32>,
    ) {
        let index = cell.index();
        for kind in &self.kinds {
            features.push((kind.hidden[index] / kind.best_hidden - 0.7) * kind.presence() * 3.0);
            features.push(kind.wounded[index] * 3.0);
        }
        features.extend([
            self.sinking[index] * 2.0,
            (self.wounded[index] - best_wounded) * 4.0,
            (self.hidden[index] / best_hidden - 0.8) * 4.0,
            self.hidden[index] * 4.0,
        ]);
    }

    fn add_plans(&self, cell: Cell, plans: &[[Plane; 2]; 3], features: &mut Vec<f32>) {
        let presences = [self.kinds[0].presence(), self.kinds[1].presence(), 1.0];
        for (([first, last], presence), threshold) in plans.iter().zip(presences).zip(THRESHOLDS) {
            let excess = |plane: &Plane| (plane[cell.index()] - threshold.worth) * presence;
            features.extend([excess(first) * 4.0, excess(last) * 2.0]);
        }
        for kind in &self.kinds[..3] {
            let delay = kind.lattices.as_ref().map_or(0.0, |lattices| lattices.delay(cell));
            features.push(kind.presence() * delay / (1.0 + delay.abs() / 2.0));
        }
    }

    fn struck_at(&self, cell: Cell, (a, b): (i32, i32)) -> f32 {
        let turns = |(a, b): (i32, i32)| [(a, b), (-b, a), (-a, -b), (b, -a)];
        let has_mirror_image = a != 0 && a != b;
        let offsets = turns((a, b)).into_iter().chain(turns((b, a)));
        let cells =
            offsets.take(if has_mirror_image { 8 } else { 4 }).filter_map(|(down, across)| {
                Cell::on(self.size, cell.row() as i32 + down, cell.column() as i32 + across)
            });
        cells.filter(|&cell| !self.open.contains(cell)).count() as f32
    }
}

/// Never zero, so that it can divide.
fn greatest(plane: &Plane) -> f32 {
    plane.iter().copied().fold(1e-9, f32::max)
}
