//! The forward-backward algorithm over the rows.
//!
//! A forward pass counts the ways to fill the board up to each state, a backward pass the ways to
//! finish from it, and their product over a step is the layouts that have the ship it places.
//! Only the states between rows are kept, as checkpoints; the backward pass builds each row again.

use super::limits::Limits;
use super::plan::{Count, Plan};
use super::row::{Border, Pass, Row};
use crate::games::battleship::search::effort::GaveUp;
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::tally::{Counters, Tally};
use crate::search::Budget;

/// The part of an integer's range that a bound may fill, since the bound is itself rounded.
const SAFE_SHARE: f64 = 0.99;

/// Gives up once its work passes `most_bytes`, which also bounds its memory, and
/// where a count might not fit 128 bits.
pub(crate) fn count(
    position: &Position,
    most_bytes: usize,
    budget: &Budget,
) -> Result<Tally<u128>, GaveUp> {
    match largest_count(position) {
        bound if bound < SAFE_SHARE * u64::MAX as f64 => {
            count_in::<u64>(position, most_bytes, budget)
        }
        bound if bound < SAFE_SHARE * u128::MAX as f64 => {
            count_in::<u128>(position, most_bytes, budget)
        }
        _ => Err(GaveUp::TooLarge),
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
    most_bytes: usize,
    budget: &Budget,
) -> Result<Tally<u128>, GaveUp> {
    let plan = Plan::<T>::new(position).ok_or(GaveUp::TooLarge)?;
    let mut limits = Limits::new(most_bytes, budget);
    let mut row = Row::new(&plan);
    let mut borders = vec![Border::start()];
    for index in 0..plan.rows {
        row.build(index, &borders[index], Pass::Forward, &mut limits)?;
        limits.keep(row.end_bytes())?;
        row.claim(0, &mut limits)?;
        borders.push(row.end());
    }

    let (layouts, finishes) = borders.pop().expect("the last was just pushed").finish(&plan);
    row.set_finishes(finishes);
    let mut counters = Counters::new(position);
    while let Some(border) = borders.pop().filter(|_| layouts > 0) {
        row.build(borders.len(), &border, Pass::Backward, &mut limits)?;
        limits.release(border.bytes());
        drop(border);
        row.walk_back(&mut counters, &mut limits)?;
    }
    Ok(counters.tally(position, layouts))
}
