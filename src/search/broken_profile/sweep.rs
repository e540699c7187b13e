//! The forward-backward algorithm over the rows. A plain count needs only its first half.
//!
//! A forward pass counts the ways to fill the board up to each state, a backward pass the ways to
//! finish from it, and their product over a step is the layouts that have the ship it places.
//! Only the states between rows are kept, as checkpoints; the backward pass builds each row again.

use super::limits::Limits;
use super::packing::Packing;
use super::plan::{Count, Plan};
use super::row::{Border, Pass, Row};
use crate::search::{Budget, GaveUp};

/// The part of an integer's range that a bound may fill, since the bound is itself rounded.
const SAFE_SHARE: f64 = 0.99;

/// The number of layouts. Gives up once its work on a row passes `most_bytes`, which also bounds
/// its memory, and where a count might not fit 128 bits.
pub(crate) fn count(packing: &Packing, most_bytes: usize, budget: &Budget) -> Result<u128, GaveUp> {
    let limits = Limits::new(most_bytes, budget);
    match needs_wide_counts(packing)? {
        false => forward::<u64>(packing, limits),
        true => forward::<u128>(packing, limits),
    }
}

/// The number of layouts, and of those that have each piece. Gives up as [`count`] does, with the
/// borders between all the rows as further work.
pub(crate) fn count_by_piece(
    packing: &Packing,
    most_bytes: usize,
    budget: &Budget,
) -> Result<(u128, Vec<u128>), GaveUp> {
    let limits = Limits::new(most_bytes, budget);
    match needs_wide_counts(packing)? {
        false => forward_backward::<u64>(packing, limits),
        true => forward_backward::<u128>(packing, limits),
    }
}

/// Whether a count might not fit 64 bits.
fn needs_wide_counts(packing: &Packing) -> Result<bool, GaveUp> {
    let bound = largest_count(packing) / SAFE_SHARE;
    if bound < u128::MAX as f64 { Ok(bound >= u64::MAX as f64) } else { Err(GaveUp::TooLarge) }
}

/// No part of the fleet has more layouts than it would if ships never clashed.
fn largest_count(packing: &Packing) -> f64 {
    let choices = packing.fleet.iter().enumerate().flat_map(|(kind, &ships)| {
        let room = packing.pieces.iter().filter(|piece| piece.kind == kind).count() as f64;
        (0..ships).map(move |nth| ((room - nth as f64) / (nth + 1) as f64).max(1.0))
    });
    choices.product()
}

fn forward<T: Count>(packing: &Packing, mut limits: Limits) -> Result<u128, GaveUp> {
    let plan = Plan::<T>::new(packing).ok_or(GaveUp::TooLarge)?;
    let mut row = Row::new(&plan);
    let mut border = Border::start(&plan);
    let swept = (0..plan.rows).try_for_each(|index| {
        row.build(index, &border, Pass::Forward, &mut limits)?;
        // The old border goes before the new one is claimed.
        border = Border::start(&plan);
        limits.keep_only(row.end_bytes())?;
        row.claim(0, &mut limits)?;
        border = row.end();
        Ok(())
    });
    let layouts = swept.map(|()| border.layouts(&plan));
    limits.free((row.into_tables(), border));
    layouts
}

fn forward_backward<T: Count>(
    packing: &Packing,
    mut limits: Limits,
) -> Result<(u128, Vec<u128>), GaveUp> {
    let plan = Plan::<T>::new(packing).ok_or(GaveUp::TooLarge)?;
    let mut row = Row::new(&plan);
    let mut borders = vec![Border::start(&plan)];
    for index in 0..plan.rows {
        row.build(index, &borders[index], Pass::Forward, &mut limits)?;
        limits.keep(row.end_bytes())?;
        row.claim(0, &mut limits)?;
        borders.push(row.end());
    }

    let end = borders.pop().expect("the last was just pushed");
    let layouts = end.layouts(&plan);
    row.set_finishes(end.finishes(&plan));
    let mut by_piece = vec![0; packing.pieces.len()];
    while let Some(border) = borders.pop().filter(|_| layouts > 0) {
        row.build(borders.len(), &border, Pass::Backward, &mut limits)?;
        limits.release(border.bytes());
        drop(border);
        row.walk_back(&mut by_piece, &mut limits)?;
    }
    Ok((layouts, by_piece))
}
