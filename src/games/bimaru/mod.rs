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

use super::Entry;

const GAME: &str = "bimaru";

pub(super) const OPERATIONS: &[Entry] = &[
    Entry::of::<operations::Solve>(),
    Entry::of::<operations::Count>(),
    Entry::of::<operations::Generate>(),
    Entry::of::<operations::GiveHint>(),
    Entry::of::<operations::Verify>(),
];
