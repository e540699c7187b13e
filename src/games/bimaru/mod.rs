//! Bimaru: place a fleet so that no two ships touch and every clue and hint is met.

mod advice;
mod check;
mod contradiction;
mod formats;
mod generator;
mod grid;
mod layout;
mod logic;
mod operations;
mod puzzle;
mod search;
#[cfg(test)]
mod testing;

use crate::operation::{Entry, RaceEntry, Registration};

pub(crate) static GAME: Registration = Registration {
    name: "bimaru",
    operations: &[
        Entry::of::<operations::Solve>(),
        Entry::of::<operations::Count>(),
        Entry::of::<operations::Generate>(),
        Entry::of::<operations::GiveHint>(),
        Entry::of::<operations::Verify>(),
    ],
    text_field: Some("puzzle"),
    shorthand: None,
    race: Some(RaceEntry::of::<operations::BimaruRace>()),
};

/// The usual fleet for a board: one ship of the longest length that leaves it roomy, two of the
/// next, and so on. On 10x10 that is the standard fleet.
fn fleet_for(size: crate::input::Size) -> Vec<usize> {
    let fleet = |longest: usize| {
        (1..=longest).rev().flat_map(move |length| [length].repeat(longest + 1 - length))
    };
    let is_roomy = |longest: &usize| {
        let corners: usize = fleet(*longest).map(|length| 2 * (length + 1)).sum();
        3 * corners <= 2 * (size.height + 1) * (size.width + 1)
    };
    fleet((2..=5).rev().find(is_roomy).unwrap_or(1)).collect()
}
