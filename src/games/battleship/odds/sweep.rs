//! Exact counts for many ships: dynamic programming across the board, a row at a time.
//!
//! A forward pass counts the ways to fill the board up to each state, a backward pass the ways to
//! finish from it, and their product over a step is the layouts that have the ship it places.
//! Only the states between rows are kept; the backward pass builds each row again.

use super::super::position::Position;
use super::plan::{Count, Plan};
use super::row::{Border, Row};
use super::tally::{Counters, Tally};
use crate::search::{Budget, MEGABYTE, Reservation, Stopped};

/// Gives up at `most_bytes`, and where a count might not fit 128 bits.
pub(super) fn count(
    position: &Position,
    budget: &Budget,
    most_bytes: usize,
) -> Result<Tally<u128>, Stopped> {
    match largest_count(position) {
        bound if bound < 0.99 * u64::MAX as f64 => count_in::<u64>(position, budget, most_bytes),
        bound if bound < 0.99 * u128::MAX as f64 => count_in::<u128>(position, budget, most_bytes),
        _ => Err(Stopped::Memory),
    }
}

/// No part of the fleet has more layouts than it would if ships never clashed.
fn largest_count(position: &Position) -> f64 {
    let choices = position.squadrons.iter().flat_map(|squadron| {
        let room = squadron.room() as f64;
        (0..squadron.ships).map(move |nth| ((room - nth as f64) / (nth + 1) as f64).max(1.0))
    });
    choices.product()
}

fn count_in<T: Count>(
    position: &Position,
    budget: &Budget,
    most_bytes: usize,
) -> Result<Tally<u128>, Stopped> {
    let plan = Plan::<T>::new(position).ok_or(Stopped::Memory)?;
    let reservation = budget.reserve(0)?;
    let mut limits = Limits { budget, reservation, most_bytes, kept: 0, row: 0, checks: 0 };
    let (mut row, mut borders) = (Row::new(&plan), vec![Border::start()]);
    for index in 0..plan.rows {
        row.build(index, &borders[index], &mut limits)?;
        limits.keep(row.end_bytes())?;
        borders.push(row.end());
    }
    let (layouts, mut finishes) = borders.pop().expect("the last was just pushed").finish(&plan);
    let mut counters = Counters::new(position);
    while let Some(border) = borders.pop().filter(|_| layouts > 0) {
        row.build(borders.len(), &border, &mut limits)?;
        finishes = row.walk_back(&finishes, &mut counters, &mut limits)?;
    }
    Ok(counters.tally(position, layouts))
}

/// The sweep's watch on time and memory.
pub(super) struct Limits<'a> {
    budget: &'a Budget,
    reservation: Reservation,
    most_bytes: usize,
    /// The bytes of the borders, and of the largest row so far.
    kept: usize,
    row: usize,
    checks: u64,
}

impl Limits<'_> {
    /// The states that may be worked on between checks.
    pub const BATCH: usize = 256;
    /// Claimed ahead, for what a batch adds.
    const SLACK: usize = 2 * MEGABYTE;

    pub fn check(&mut self, row_bytes: usize) -> Result<(), Stopped> {
        self.row = self.row.max(row_bytes);
        self.checks += 1;
        if self.kept + self.row > self.most_bytes {
            return Err(Stopped::Memory);
        }
        self.reservation.resize(self.kept + self.row + Self::SLACK)?;
        self.budget.report(self.checks * Self::BATCH as u64, || None::<()>);
        self.budget.check()
    }

    fn keep(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.kept += bytes;
        self.check(0)
    }
}
