//! Depth-first search over placements, one node at a time.

use super::relaxation::Prices;
use super::state::{Dead, State};
use super::{Step, branch};
use crate::games::bimaru::grid::Ship;

/// Options that the relaxation weighs in the time of one plain node.
const OPTIONS_PER_NODE: usize = 4;
/// A level asks the relaxation while its wrong choices cost more nodes than this.
const COSTLY_MISTAKE: u64 = 800;

/// Rounds of the relaxation below the root, where the prices are nearly right already.
const ROUNDS: usize = 10;

/// How a guided search chooses. No one setting suits every board, so attempts differ.
#[derive(Clone, Copy)]
struct Temper {
    root_rounds: usize,
    /// A ship's share counts times its length to this power, which puts long ships first.
    length_power: i32,
}

const TEMPERS: [Temper; 5] = [
    Temper { root_rounds: 80, length_power: 3 },
    Temper { root_rounds: 30, length_power: 5 },
    Temper { root_rounds: 200, length_power: 2 },
    Temper { root_rounds: 10, length_power: 4 },
    Temper { root_rounds: 120, length_power: 6 },
];

/// Each level places a ship or, once that is searched, forbids the placement.
pub(super) struct DepthFirst {
    /// The state at each level. Those past `trail` are kept for their memory.
    states: Vec<State>,
    /// The placement that each level above the current one is trying, and the work before it.
    trail: Vec<(Ship, u64)>,
    guide: Option<Guide>,
    work: u64,
    exhausted: bool,
}

/// Chooses by the relaxation near the root, where it is worth its cost.
struct Guide {
    /// By level, each refined from the one above.
    prices: Vec<Prices>,
    /// By level, a running mean of the work that a wrong choice has cost.
    mistakes: Vec<Option<u64>>,
    rng: fastrand::Rng,
    noise: f32,
    temper: Temper,
}

impl DepthFirst {
    pub fn new(root: State) -> Self {
        Self { states: vec![root], trail: Vec::new(), guide: None, work: 0, exhausted: false }
    }

    /// Slower to start and better on big boards. Each `attempt` takes another way.
    pub fn guided(root: State, attempt: u64) -> Self {
        let levels = 1 + root.classes.iter().map(|class| class.left).sum::<usize>();
        let guide = Guide {
            prices: vec![Prices::default()],
            mistakes: vec![None; levels],
            rng: fastrand::Rng::with_seed(attempt),
            noise: if attempt == 0 { 0.0 } else { 0.5 },
            temper: TEMPERS[attempt as usize % TEMPERS.len()],
        };
        Self { guide: Some(guide), ..Self::new(root) }
    }

    /// The effort so far, in plain nodes.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn step(&mut self) -> Step {
        if self.exhausted {
            return Step::Exhausted;
        }
        self.work += 1;
        let state = &mut self.states[self.trail.len()];
        let step = match state.propagate() {
            Ok(()) if state.is_complete() => Step::Found(state.placed()),
            Ok(()) if self.descend().is_ok() => return Step::Searching,
            _ => Step::Searching,
        };
        self.retreat();
        step
    }

    fn descend(&mut self) -> Result<(), Dead> {
        let level = self.trail.len();
        let state = &self.states[level];
        let ship = match self.guide.as_mut().and_then(|guide| guide.choose(state, level)) {
            Some(choice) => {
                let options: usize = state.classes.iter().map(|class| class.options).sum();
                self.work += (100 + options / OPTIONS_PER_NODE) as u64;
                choice?
            }
            None => branch::choose(state),
        };
        match &mut self.states[level..] {
            [parent, child, ..] => child.clone_from(parent),
            _ => self.states.push(self.states[level].clone()),
        }
        self.states[level + 1].place(ship);
        self.trail.push((ship, self.work));
        Ok(())
    }

    fn retreat(&mut self) {
        let Some((ship, work_before)) = self.trail.pop() else {
            self.exhausted = true;
            return;
        };
        self.states[self.trail.len()].forbid(ship);
        if let Some(guide) = &mut self.guide {
            let (mean, cost) = (&mut guide.mistakes[self.trail.len()], self.work - work_before);
            *mean = Some(mean.map_or(cost, |mean| (4 * mean + cost) / 5));
        }
    }
}

impl Guide {
    /// `None` leaves the choice to the quick way, at this level and all below it.
    fn choose(&mut self, state: &State, level: usize) -> Option<Result<Ship, Dead>> {
        self.prices.truncate(level + 1);
        if self.mistakes[level].is_some_and(|cost| cost < COSTLY_MISTAKE) {
            return None;
        }
        let prices = self.prices.get_mut(level)?;
        let rounds = if level == 0 {
            std::mem::replace(&mut self.temper.root_rounds, ROUNDS)
        } else {
            ROUNDS
        };
        let favour = |ship: Ship| {
            (ship.length as f32).powi(self.temper.length_power)
                * (1.0 + self.noise * self.rng.f32())
        };
        let choice = prices.choose(state, rounds, favour);
        self.prices.push(self.prices[level].clone());
        Some(choice)
    }
}
