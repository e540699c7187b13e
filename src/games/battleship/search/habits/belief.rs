//! The odds under a habit, by a mean-field approximation.
//!
//! The exact methods count layouts and cannot weigh them. Here every way to explain the hits is
//! listed, and in each the ships not yet hit are placed as if they did not get in each other's way.
//! `crowding` then allows for that. It takes microseconds, so learning uses it too.

use super::crowding::{self, ByLength};
use super::habit::Habit;
use super::hidden_ships::HiddenShips;
use crate::games::battleship::rules::{Cells, History, MAX_SIDE, Ship};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::Tally;

/// The most ships that one belief places on hits, which is a few milliseconds of work.
const MOST_STEPS: usize = 4000;

pub(crate) struct Belief {
    /// The logarithm of the weight of all the layouts that fit.
    pub evidence: f64,
    pub chances: Tally<f64>,
}

impl Belief {
    /// `None` if the hits have no explanation, or too many.
    pub fn of(history: &History, habit: &Habit) -> Option<Self> {
        let mut position = Position::new(history);
        let settled = position.settle();
        let factor = |ship| habit.of_ship_among(ship, &settled, position.size);
        let on_hits = position.placements().filter(|ship| ship.cells().meets(position.hits));
        let wounded =
            |ship: Ship| Wounded { ship, cells: ship.cells(), factor: factor(ship), weight: 0.0 };
        let mut search = Explainer {
            habit,
            margin: position.margin,
            wounded: on_hits.map(wounded).collect(),
            hidden: HiddenShips::new(&position, habit, factor),
            placed: Vec::new(),
            steps_left: MOST_STEPS,
        };
        let Found { weight: total, shares } = search.explain(position.hits, Cells::NONE, 1.0)?;
        if !total.is_normal() {
            return None;
        }

        let mut chances = search.hidden.finish(&shares).map(|weight| weight / total);
        chances.layouts = 1.0;
        crowding::allow_for(&mut chances, position.margin);
        chances.ships.extend(search.wounded.iter().map(|it| (it.ship, it.weight / total)));
        Some(Self {
            evidence: total.ln() + habit.log_weight(&settled, position.size),
            chances: chances.with_settled(&settled),
        })
    }
}

/// A placement on a hit.
#[derive(Clone, Copy)]
struct Wounded {
    ship: Ship,
    cells: Cells,
    /// What it adds to a layout's weight, leaving aside the other wounded ships.
    factor: f64,
    /// Of the layouts found so far that have it.
    weight: f64,
}

/// The sums over some explanations.
#[derive(Default)]
struct Found {
    weight: f64,
    /// For each length, the weight that falls to a hidden placement whose factor is 1.
    shares: ByLength<f64>,
}

struct Explainer<'a> {
    habit: &'a Habit,
    margin: usize,
    wounded: Vec<Wounded>,
    hidden: HiddenShips<'a>,
    placed: Vec<Ship>,
    steps_left: usize,
}

impl Explainer<'_> {
    /// Goes on from the placed ships, which have `weight`, leave `hits`, and keep others off `taken`.
    fn explain(&mut self, hits: Cells, taken: Cells, weight: f64) -> Option<Found> {
        let Some(hit) = hits.nth(0) else {
            let (weight, shares) = self.hidden.scatter(weight);
            return Some(Found { weight, shares });
        };
        let mut all = Found::default();
        for index in 0..self.wounded.len() {
            let Wounded { ship, cells, factor, .. } = self.wounded[index];
            if !cells.contains(hit) || cells.meets(taken) || !self.hidden.has(ship.length) {
                continue;
            }
            self.steps_left = self.steps_left.checked_sub(1)?;
            let pairs = self.placed.iter().map(|&other| self.habit.of_pair(ship, other));
            let weight = weight * factor * pairs.product::<f64>();

            self.placed.push(ship);
            let mark = self.hidden.place(ship);
            let found =
                self.explain(hits - cells, taken | ship.with_margin(self.margin), weight)?;
            self.hidden.lift(mark, &found.shares);
            self.placed.pop();

            self.wounded[index].weight += found.weight;
            all.weight += found.weight;
            (0..=MAX_SIDE).for_each(|length| all.shares[length] += found.shares[length]);
        }
        Some(all)
    }
}
