//! Endgame tables: the result under perfect play of every standard ending with few stones.
//!
//! Each `material` has a table, with an `entry` for each position at its `index`. `retrograde`
//! fills it, starting from the `conversions` into smaller endings, and a search reads it through a `probe`.

mod conversions;
mod entry;
mod index;
mod material;
mod probe;
mod recipes;
mod retrograde;
#[cfg(test)]
mod tests;
mod value;

pub(super) use probe::{Endgames, Forced, Verdict};
pub(crate) use recipes::table_recipes;
